name: A table written and dropped during the dump leaves nothing to its successor
covers: [TestReplicationScenariosAcidTables.testAcidTablesBootstrapWithConcurrentDropTable]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop, as: job, hold: dump.table }
  - sql: |
      INSERT INTO a VALUES (2);
      DROP TABLE a;
  - { continue: job, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [] }
  - sql: |
      CREATE TABLE a (id INT);
      INSERT INTO a VALUES (3);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [3] }
