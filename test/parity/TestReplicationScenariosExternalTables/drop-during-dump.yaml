name: An external table that is dropped during a dump is not copied again
covers: [TestReplicationScenariosExternalTables.testExternalTablesIncReplicationWithConcurrentDropTable]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE a (id INT) LOCATION '/data/a';
      CREATE EXTERNAL TABLE b (id INT) LOCATION '/data/b';
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop WITH ('hive.repl.include.external.tables'='true'), save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      INSERT INTO a VALUES (2);
      INSERT INTO b VALUES (3);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", as: job, hold: dump.event }
  - { sql: DROP TABLE a }
  - { continue: job, save: dump }
  - { cat: "${dump.dump_dir}/_external_tables_info", rows: ["b,aGRmczovL3NvdXJjZTo4MDIwL2RhdGEvYg=="] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [3] }
