name: Events that the bootstrap already held add no rows to converted tables
covers:
  - TestReplicationWithTableMigrationEx.testConcurrentOpDuringBootStrapDumpInsertReplay
  - TestReplicationWithTableMigrationEx.testConcurrentOpDuringBootStrapDumpInsertOverwrite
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
      CREATE TABLE a (id INT) STORED AS ORC;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      CREATE TABLE c (id INT) STORED AS ORC;
      CREATE TABLE d (id INT) STORED AS ORC;
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1);
      INSERT INTO c VALUES (1);
      INSERT INTO d VALUES (1);
  - { sql: REPL DUMP shop, as: job, hold: { at: dump.files, table: a } }
  - { sql: INSERT INTO a VALUES (2) }
  - { continue: job, hold: { at: dump.files, table: b } }
  - sql: |
      INSERT INTO b VALUES (2, 1);
      INSERT INTO b VALUES (3, 2);
  - { continue: job, hold: { at: dump.files, table: c } }
  - sql: |
      INSERT INTO c VALUES (2);
      INSERT OVERWRITE TABLE c VALUES (3);
      INSERT INTO c VALUES (4);
      INSERT INTO d VALUES (2);
      INSERT OVERWRITE TABLE d VALUES (3);
      INSERT INTO d VALUES (4);
  - { continue: job, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2] }
  - { sql: INSERT INTO c VALUES (5) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [2, 1], [3, 2]] }
  - { sql: SELECT * FROM c, on: replica, rows: [3, 4, 5] }
  - { sql: SELECT * FROM d, on: replica, rows: [3, 4] }
