name: Inserts append and overwrites replace, in old and new partitions
covers:
  - TestReplicationScenarios.testIncrementalInserts
  - TestReplicationScenarios.testIncrementalInsertToPartition
  - TestReplicationScenarios.testEventTypesForDynamicAddPartitionByInsert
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
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: INSERT INTO b PARTITION (p=1) VALUES (1) }
  - { metastore: SELECT COUNT(*) FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'INSERT', rows: [0] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1]] }
  - sql: |
      INSERT INTO a VALUES (1);
      INSERT INTO a VALUES (2);
      INSERT INTO b PARTITION (p=1) VALUES (2);
      ALTER TABLE b ADD PARTITION (p=2);
      INSERT INTO b PARTITION (p=2) VALUES (3);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [2, 1], [3, 2]] }
  - sql: |
      INSERT OVERWRITE TABLE a VALUES (7);
      INSERT OVERWRITE TABLE b PARTITION (p=1) VALUES (8);
      INSERT OVERWRITE TABLE b PARTITION (p=3) VALUES (9);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [7] }
  - { sql: SELECT * FROM b, on: replica, rows: [[8, 1], [3, 2], [9, 3]] }
