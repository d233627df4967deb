name: A metadata-only dump brings the statistics of an empty table
covers: [TestStatsReplicationScenarios.testMetadataOnlyDump]
vars:
  columns: >-
    SELECT TABLE_NAME, COLUMN_NAME, LONG_LOW_VALUE, LONG_HIGH_VALUE, NUM_NULLS, NUM_DISTINCTS FROM TAB_COL_STATS
    UNION ALL SELECT TABLE_NAME || '/' || PARTITION_NAME, COLUMN_NAME, LONG_LOW_VALUE, LONG_HIGH_VALUE, NUM_NULLS,
    NUM_DISTINCTS FROM PART_COL_STATS
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE flat (n INT);
      CREATE TABLE daily (n INT) PARTITIONED BY (day INT);
      INSERT INTO flat VALUES (4), (9), (NULL);
      INSERT INTO daily VALUES (5, 1), (8, 1), (20, 2);
  - { metastore: "${columns}", count: 3 }
  - { sql: "REPL DUMP shop WITH ('hive.repl.dump.metadata.only'='true')", save: dump }
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "${columns}", on: replica, rows: [] }
  - { sql: SHOW PARTITIONS shop.daily, on: replica, rows: [] }
  - { sql: SHOW TBLPROPERTIES shop.flat, on: replica, contains: [[numRows, 0], [numFiles, 0], [totalSize, 0]] }
  - { sql: SELECT count(*) FROM shop.flat, on: replica, rows: [0] }
  - sql: |
      INSERT INTO flat VALUES (1), (9);
      INSERT INTO daily VALUES (30, 2), (2, 3);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.dump.metadata.only'='true')", save: dump }
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "${columns}", on: replica, rows: [] }
  - { sql: SHOW PARTITIONS shop.daily, on: replica, rows: [] }
  - { sql: SHOW TBLPROPERTIES shop.flat, on: replica, contains: [[numRows, 0], [numFiles, 0], [totalSize, 0]] }
  - { sql: SELECT count(*) FROM shop.flat, on: replica, rows: [0] }
