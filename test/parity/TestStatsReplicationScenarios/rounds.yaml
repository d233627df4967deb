name: The replica has the source's statistics after a bootstrap and after each round of changes
covers: [TestStatsReplicationScenarios.testNonParallelBootstrapLoad]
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
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: replica }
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
  - sql: |
      DELETE FROM flat WHERE n = 9;
      ANALYZE TABLE flat COMPUTE STATISTICS FOR COLUMNS;
      INSERT OVERWRITE TABLE daily PARTITION (day = 2) VALUES (7);
      ALTER TABLE daily DROP PARTITION (day = 1);
      ALTER TABLE daily PARTITION (day = 3) RENAME TO PARTITION (day = 4);
      ALTER TABLE daily RENAME TO days;
      CREATE TABLE made AS SELECT n FROM days;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "${basic}", save: expected }
  - { metastore: "${basic}", on: replica, rows: ["${expected}"] }
  - metastore: ${columns}
    on: replica
    rows: [[flat, n, 1, 4, 1, 2], [days/day=2, n, 7, 7, 0, 1], [days/day=4, n, 2, 2, 0, 1], [made, n, 2, 7, 0, 2]]
  - sql: |
      DROP TABLE days;
      ALTER TABLE made CHANGE n m BIGINT;
      TRUNCATE TABLE flat;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: replica }
  - note: TRUNCATE leaves the column statistics in place, stale.
  - { metastore: "${basic}", save: expected }
  - { metastore: "${basic}", on: replica, rows: ["${expected}"] }
  - metastore: ${columns}
    on: replica
    rows: [[flat, n, 1, 4, 1, 2]]
  - { sql: "SELECT count(*), max(n) FROM shop.flat", on: replica, rows: [[0, null]] }
