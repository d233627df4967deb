name: Loads that copy in place retry without duplicates, also from the CM root
covers:
  - TestReplicationScenariosAcrossInstances.testMoveOptimizationBootstrapReplLoadRetryAfterFailure
  - TestReplicationScenariosAcrossInstances.testMoveOptimizationIncrementalFailureAfterCopyReplace
  - TestReplicationScenariosAcrossInstances.testMoveOptimizationIncrementalFailureAfterCopy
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
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1, 1);
      INSERT INTO b VALUES (1, 1);
      INSERT INTO c VALUES (1, 1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica, fault: { at: load.checkpoint, table: a, nth: 2, kind: error }, error: true }
  - { sql: DROP TABLE a }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[1, 1]] }
  - { sql: "INSERT INTO b VALUES (2, 1)" }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica, fault: { at: load.stamp, table: b, kind: error }, error: true }
  - { sql: DROP TABLE b }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [2, 1]] }
  - { sql: INSERT OVERWRITE TABLE c PARTITION (p=1) VALUES (3) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica, fault: { at: load.stamp, table: c, kind: error }, error: true }
  - { sql: DROP TABLE c }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: SELECT * FROM c, on: replica, rows: [[3, 1]] }
