name: Writes log their statistics in Hive's order, and log none when autogather is off
clusters:
  source: {}
  quiet: { conf: { hive.stats.autogather: false, hive.stats.column.autogather: false } }
  old: { version: hdp-2.6.5 }
vars:
  writes: |
    CREATE TABLE t (n INT);
    INSERT INTO t VALUES (1), (2);
    CREATE EXTERNAL TABLE e (n INT) PARTITIONED BY (p INT);
    INSERT INTO e PARTITION (p) VALUES (1, 1), (2, 2);
    INSERT INTO e PARTITION (p = 1) VALUES (3);
  events: >-
    SELECT group_concat(EVENT_TYPE, ' ') FROM NOTIFICATION_LOG
    WHERE TBL_NAME IS NOT NULL AND EVENT_TYPE NOT IN ('CREATE_TABLE', 'ALLOC_WRITE_ID_EVENT') GROUP BY TBL_NAME
steps:
  - sql: ${writes} DELETE FROM t WHERE n = 1
  - metastore: ${events}
    rows:
      - ALTER_TABLE ALTER_TABLE UPDATE_TBL_COL_STAT_EVENT ALTER_TABLE ALTER_TABLE
      - >-
        ADD_PARTITION ADD_PARTITION ALTER_PARTITION ALTER_PARTITION UPDATE_PART_COL_STAT_EVENT UPDATE_PART_COL_STAT_EVENT
        INSERT ALTER_PARTITION ALTER_PARTITION UPDATE_PART_COL_STAT_EVENT
  - { sql: "${writes}", on: quiet }
  - { metastore: "${events}", on: quiet, rows: [ALTER_TABLE, ADD_PARTITION ADD_PARTITION INSERT ALTER_PARTITION] }
  - { metastore: "SELECT * FROM TABLE_PARAMS WHERE PARAM_KEY LIKE 'num%'", on: quiet, rows: [] }
  - note: HDP 2.6.5 gathers only basic statistics.
    sql: CREATE TABLE t (n INT); INSERT INTO t VALUES (1), (2)
    on: old
  - { metastore: "${events}", on: old, rows: [ALTER_TABLE INSERT ALTER_TABLE] }
  - { sql: SHOW TBLPROPERTIES t, on: old, contains: [[numRows, 2], [COLUMN_STATS_ACCURATE, '{"BASIC_STATS":"true"}']] }
