name: A dump that TO ends before a drop, overwrite or rename delivers the earlier state
covers:
  - TestReplicationScenarios.testIncrementalInsertDropUnpartitionedTable
  - TestReplicationScenarios.testIncrementalInsertDropPartitionedTable
  - TestReplicationScenarios.testInsertOverwriteOnUnpartitionedTableWithCM
  - TestReplicationScenarios.testInsertOverwriteOnPartitionedTableWithCM
  - TestReplicationScenarios.testRenameTableWithCM
  - TestReplicationScenarios.testRenamePartitionWithCM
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
      CREATE TABLE c (id INT);
      CREATE TABLE d (id INT) PARTITIONED BY (p INT);
      CREATE TABLE e (id INT);
      CREATE TABLE f (id INT) PARTITIONED BY (p INT);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1);
      INSERT INTO c VALUES (3);
      INSERT INTO d VALUES (4, 1);
      INSERT INTO d VALUES (5, 1);
      INSERT INTO e VALUES (6);
      INSERT INTO f VALUES (7, 1);
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - sql: |
      DROP TABLE a;
      DROP TABLE b;
      INSERT OVERWRITE TABLE c VALUES (30);
      INSERT OVERWRITE TABLE d PARTITION (p=1) VALUES (40);
      ALTER TABLE e RENAME TO e2;
      ALTER TABLE f PARTITION (p=1) RENAME TO PARTITION (p=2);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} TO ${before}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 1]] }
  - { sql: SELECT * FROM c, on: replica, rows: [3] }
  - { sql: SELECT * FROM d, on: replica, rows: [[4, 1], [5, 1]] }
  - { sql: SELECT * FROM e, on: replica, rows: [6] }
  - { sql: SELECT * FROM f, on: replica, rows: [[7, 1]] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [c, d, e2, f] }
  - { sql: SELECT * FROM c, on: replica, rows: [30] }
  - { sql: SELECT * FROM d, on: replica, rows: [[40, 1]] }
  - { sql: SELECT * FROM e2, on: replica, rows: [6] }
  - { sql: SELECT * FROM f, on: replica, rows: [[7, 2]] }
