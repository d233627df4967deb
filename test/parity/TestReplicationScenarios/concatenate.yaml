name: CONCATENATE leaves one file with the same rows, on the replica too
covers:
  - TestReplicationScenarios.testConcatenateTable
  - TestReplicationScenarios.testConcatenatePartitionedTable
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
      CREATE TABLE a (id INT) STORED AS ORC;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - sql: |
      INSERT INTO a VALUES (2);
      INSERT INTO b VALUES (3, 1), (4, 2);
  - { ls: /warehouse/tablespace/managed/hive/shop.db/a, rows: [000000_0, 000000_0_copy_1] }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - sql: |
      ALTER TABLE a CONCATENATE;
      ALTER TABLE b PARTITION (p=2) CONCATENATE;
  - { metastore: "SELECT EVENT_TYPE, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID > ${before} AND TBL_NAME IS NOT NULL AND EVENT_TYPE = 'INSERT'", rows: [[INSERT, a], [INSERT, b]] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [3, 1], [2, 2], [4, 2]] }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/a, on: replica, rows: [000000_0] }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/b/p=1, on: replica, rows: [000000_0, 000000_0_copy_1] }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/b/p=2, on: replica, rows: [000000_0] }
