name: Outside writes and new locations of tables and partitions replicate
covers:
  - TestReplicationScenariosExternalTables.externalTableReplicationWithCustomPaths
  - TestReplicationScenariosExternalTables.externalTableWithPartitions
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE a (id INT) LOCATION '/data/a';
      CREATE EXTERNAL TABLE b (id INT) PARTITIONED BY (p INT) LOCATION '/data/b';
      INSERT INTO b VALUES (1, 1);
  - { sql: REPL DUMP shop WITH ('hive.repl.include.external.tables'='true'), save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/mirror')", on: replica }
  - { put: /data/a/f, text: "2\n" }
  - { put: /data/b/p=1/f, text: "3\n" }
  - { put: /else/two/f, text: "4\n" }
  - { sql: ALTER TABLE b ADD PARTITION (p=2) LOCATION '/else/two' }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/mirror')", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [2] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [3, 1], [4, 2]] }
  - { put: /moved/a/f, text: "5\n" }
  - { put: /moved/two/f, text: "6\n" }
  - sql: |
      ALTER TABLE a SET LOCATION '/moved/a';
      ALTER TABLE b PARTITION (p=2) SET LOCATION '/moved/two';
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/mirror')", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [5] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [3, 1], [6, 2]] }
  - sql: |
      ALTER TABLE b SET LOCATION '/moved/b';
      INSERT INTO b VALUES (7, 3);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/mirror')", on: replica }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [3, 1], [6, 2], [7, 3]] }
  - { ls: /mirror/moved, on: replica, rows: [a, b, two] }
