name: A bootstrap fails on an external partition whose directory was purged with another's
about: Hive lists the files of external tables too, although no load reads those lists.
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE EXTERNAL TABLE shop.t (id INT) PARTITIONED BY (p STRING) TBLPROPERTIES ('external.table.purge'='true');
      INSERT INTO shop.t PARTITION (p='b') VALUES (1);
      ALTER TABLE shop.t PARTITION (p='b') RENAME TO PARTITION (p='a');
      ALTER TABLE shop.t ADD PARTITION (p='b');
      ALTER TABLE shop.t DROP PARTITION (p='b');
  - { sql: SELECT * FROM shop.t, rows: [] }
  - { sql: "REPL DUMP shop WITH ('hive.repl.include.external.tables'='true')", error: 20012 }
  - sql: |
      ALTER TABLE shop.t DROP PARTITION (p='a');
      REPL DUMP shop WITH ('hive.repl.include.external.tables'='true');
