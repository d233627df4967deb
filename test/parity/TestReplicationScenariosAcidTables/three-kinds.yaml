name: Full ACID, insert-only and plain tables match after each load, staged or copied in place
covers:
  - TestReplicationScenariosAcidTables.testAcidTablesBootstrap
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
      CREATE TABLE a (id INT, n INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE b (id INT) PARTITIONED BY (p INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
      CREATE TABLE c (id INT);
      INSERT INTO a VALUES (1, 1), (2, 2), (3, 3);
      DELETE FROM a WHERE id = 3;
      INSERT INTO b VALUES (1, 1), (2, 2);
      INSERT INTO c VALUES (1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD direct_copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[1, 1], [2, 2]] }
  - { diff: shop, into: copy, rows: [] }
  - { diff: shop, into: direct_copy, rows: [] }
  - sql: |
      UPDATE a SET n = 9 WHERE id = 1;
      INSERT INTO b VALUES (3, 1);
      INSERT INTO c VALUES (2);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD direct_copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { diff: shop, into: copy, rows: [] }
  - { diff: shop, into: direct_copy, rows: [] }
  - sql: |
      DELETE FROM a WHERE id = 2;
      INSERT OVERWRITE TABLE b PARTITION (p=1) VALUES (4);
      ALTER TABLE b DROP PARTITION (p=2);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD direct_copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: SELECT * FROM b, on: replica, rows: [[4, 1]] }
  - { diff: shop, into: copy, rows: [] }
  - { diff: shop, into: direct_copy, rows: [] }
