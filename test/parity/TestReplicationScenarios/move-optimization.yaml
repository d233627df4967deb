name: Loads that copy in place give the same rows
covers:
  - TestReplicationScenarios.testMoveOptimizationBootstrap
  - TestReplicationScenarios.testMoveOptimizationIncremental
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
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT COUNT(*) FROM b, on: replica, rows: [2] }
  - sql: |
      INSERT INTO a VALUES (2);
      CREATE TABLE c AS SELECT * FROM a;
      INSERT INTO b VALUES (3, 1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: SELECT * FROM c, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [2, 2], [3, 1]] }
  - sql: |
      INSERT OVERWRITE TABLE a VALUES (9);
      INSERT OVERWRITE TABLE b PARTITION (p=1) VALUES (8);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [9] }
  - { sql: SELECT * FROM b, on: replica, rows: [[8, 1], [2, 2]] }
