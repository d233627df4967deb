name: Tables that were created during the bootstrap dump get their rows once
covers: [TestReplicationWithTableMigrationEx.testConcurrentOpDuringBootStrapDumpCreateTableReplay]
clusters:
  source:
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { sql: REPL DUMP shop, as: job, hold: dump.database }
  - sql: |
      CREATE TABLE a (id INT) STORED AS ORC;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1);
  - { continue: job, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 1]] }
