name: External data is that of load time, and a dropped partition keeps its directory
covers: [TestReplicationScenariosExternalTables.externalTableIncrementalReplication]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { sql: REPL DUMP shop WITH ('hive.repl.include.external.tables'='true'), save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE EXTERNAL TABLE a (id INT) PARTITIONED BY (p INT) LOCATION '/data/a';
      INSERT INTO a VALUES (1, 1), (2, 2);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: one }
  - { put: /data/a/p=1/late, text: "3\n" }
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[1, 1], [2, 2], [3, 1]] }
  - sql: |
      dfs -rm /data/a/p=1/000000_0;
      ALTER TABLE a DROP PARTITION (p=2);
  - { sql: "REPL DUMP shop FROM ${one.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[3, 1]] }
  - { ls: /data/a, on: replica, rows: [p=1, p=2] }
