name: Transactional rows load from the CM root after their tables are dropped
covers: [TestReplicationScenariosIncrementalLoadAcidTables.testReplCM]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a (id INT) PARTITIONED BY (p INT);
      CREATE TABLE m (id INT) STORED AS TEXTFILE;
      INSERT INTO a VALUES (1, 1), (2, 2);
      INSERT INTO m VALUES (3);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: one }
  - sql: |
      DROP TABLE a;
      DROP TABLE m;
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[1, 1], [2, 2]] }
  - { sql: SELECT * FROM m, on: replica, rows: [3] }
