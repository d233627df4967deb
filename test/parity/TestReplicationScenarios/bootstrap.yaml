name: A bootstrap copies full and empty tables, and leaves no staging directory
covers:
  - TestReplicationScenarios.testBasic
  - TestReplicationScenarios.testDeleteStagingDir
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
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE no_a (id INT);
      CREATE TABLE no_b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1), (2);
      INSERT INTO b VALUES (3, 1), (4, 2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM b, on: replica, rows: [[3, 1], [4, 2]] }
  - { sql: SELECT * FROM no_a, on: replica, rows: [] }
  - { sql: SELECT * FROM no_b, on: replica, rows: [] }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/a, on: replica, rows: [000000_0] }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/b, on: replica, rows: [p=1, p=2] }
