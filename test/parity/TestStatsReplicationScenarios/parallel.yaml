name: Statistics arrive with a bootstrap that is told to run its tasks in parallel
about: A load here runs one task at a time whatever the setting. The tables are plain, and the replica converts them.
clusters:
  source: { conf: { hive.strict.managed.tables: false, hive.create.as.acid: false, hive.create.as.insert.only: false } }
  replica: {}
vars:
  figures: >-
    SELECT TBL_NAME, PARAM_KEY, PARAM_VALUE FROM TBLS JOIN TABLE_PARAMS USING (TBL_ID)
    UNION ALL SELECT TBL_NAME || '/' || PART_NAME, PARAM_KEY, PARAM_VALUE
    FROM TBLS JOIN PARTITIONS USING (TBL_ID) JOIN PARTITION_PARAMS USING (PART_ID)
  basic: >-
    SELECT group_concat(line, ' ') FROM (SELECT TBL_NAME || ':' || PARAM_KEY || '=' || PARAM_VALUE line FROM (${figures})
    WHERE PARAM_KEY IN ('numRows', 'numFiles', 'totalSize', 'rawDataSize', 'COLUMN_STATS_ACCURATE') ORDER BY 1)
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
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}' WITH ('hive.exec.parallel'='true')", on: replica }
  - { metastore: "${basic}", save: expected }
  - { metastore: "${basic}", on: replica, rows: ["${expected}"] }
  - metastore: ${columns}
    on: replica
    rows: [[flat, n, 4, 9, 1, 2], [daily/day=1, n, 5, 8, 0, 2], [daily/day=2, n, 20, 20, 0, 1]]
  - sql: |
      INSERT INTO flat VALUES (1), (9);
      INSERT INTO daily VALUES (30, 2), (2, 3);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "${basic}", save: expected }
  - { metastore: "${basic}", on: replica, rows: ["${expected}"] }
  - metastore: ${columns}
    on: replica
    rows: [[flat, n, 1, 9, 1, 2], [daily/day=1, n, 5, 8, 0, 2], [daily/day=2, n, 20, 30, 0, 1], [daily/day=3, n, 2, 2, 0, 1]]
  - { sql: SHOW TBLPROPERTIES shop.flat, on: replica, contains: [[transactional, "true"], [numRows, 5]] }
