name: A converting incremental that fails before a table exists completes on its retry
covers:
  - TestReplicationWithTableMigration.testIncrementalLoadMigrationManagedToAcidFailure
  - TestReplicationWithTableMigration.testIncrementalLoadMigrationManagedToAcidFailurePart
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
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a (id INT) STORED AS ORC;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.event, table: a, kind: error }, error: true }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.event, table: b, kind: error }, error: true }
  - { sql: SHOW TABLES, on: replica, rows: [a] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 1]] }
