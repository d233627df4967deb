name: With move optimization a file lands in its table at once, with no staging directory
covers:
  - TestReplicationScenarios.testMoveOptimizationBootstrap
  - TestReplicationScenarios.testMoveOptimizationIncremental
  - TestReplicationScenariosAcidTables.testAcidTablesMoveOptimizationBootStrap
  - TestReplicationScenariosAcidTables.testAcidTablesMoveOptimizationIncremental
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
      CREATE TABLE a (id INT) CLUSTERED BY (id) INTO 2 BUCKETS;
      CREATE TABLE t (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO a VALUES (1);
      INSERT INTO a VALUES (2);
      INSERT INTO t VALUES (1);
      INSERT INTO t VALUES (2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica, as: boot, hold: { at: load.copy-file, table: a, nth: 2 } }
  - { sql: dfs -ls -C /warehouse/tablespace/managed/hive/copy.db/a/0*, on: replica, count: 1 }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/a, on: replica, count: 1 }
  - { continue: boot, hold: { at: load.copy-file, table: t, nth: 2 } }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/t, on: replica, contains: [delta_0000001_0000001_0000] }
  - { continue: boot }
  - { sql: "SELECT COUNT(*), SUM(id) FROM copy.a", on: replica, rows: [[2, 3]] }
  - sql: |
      INSERT OVERWRITE TABLE a VALUES (1), (2), (3), (4), (5), (6);
      INSERT INTO t VALUES (3);
      UPDATE t SET id = 9 WHERE id = 1;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica, as: next, hold: { at: load.copy-file, table: a, nth: 2 } }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/a, on: replica, rows: [000000_0] }
  - { continue: next, hold: { at: load.copy-file, table: t, nth: 3 } }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/t, on: replica, count: 4 }
  - { sql: dfs -ls -d -C /warehouse/tablespace/managed/hive/copy.db/t/*delta*, on: replica, count: 4 }
  - { continue: next }
  - { sql: "SELECT COUNT(*), SUM(id) FROM copy.a", on: replica, rows: [[6, 21]] }
  - { sql: SELECT * FROM copy.t, on: replica, rows: [2, 3, 9] }
