name: A load fails while its files are missing, and succeeds once they are back
covers:
  - TestReplicationScenarios.testIncrementalLoadFailAndRetry
  - TestReplicationScenarios.testLoadCmPathMissing
clusters:
  source: &plain
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: *plain
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) PARTITIONED BY (p INT);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      INSERT INTO a VALUES (1, 1);
      TRUNCATE TABLE a;
      INSERT INTO a VALUES (2, 2);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: one }
  - { sql: dfs -mv /apps/hive/cmroot /aside }
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica, error: 20018 }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [] }
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica, error: 20018 }
  - { sql: dfs -mv /aside /apps/hive/cmroot }
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${one.last_repl_id}"] }
  - { sql: SELECT * FROM a, on: replica, rows: [[2, 2]] }
