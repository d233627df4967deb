name: A write during a bootstrap dump comes with the next incremental
covers: [TestReplicationScenariosAcidTables.testAcidTablesBootstrapWithConcurrentWrites]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop, as: job, hold: dump.table }
  - { sql: INSERT INTO a VALUES (2) }
  - { continue: job, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2] }
