name: What statistics hold, what makes them stale, and how ANALYZE renews them
clusters: { source: {} }
steps:
  - sql: |
      CREATE TABLE t (n BIGINT, s STRING) STORED AS TEXTFILE;
      INSERT INTO t VALUES (9223372036854775807, 'a'), (NULL, 'bcd');
      INSERT INTO t VALUES (-1, 'a');
  - sql: SHOW TBLPROPERTIES t
    contains:
      - [COLUMN_STATS_ACCURATE, '{"BASIC_STATS":"true","COLUMN_STATS":{"n":"true","s":"true"}}']
      - [numFiles, 2]
      - [numRows, 3]
      - [totalSize, 34]
      - [rawDataSize, 31]
  - sql: DESCRIBE FORMATTED t n
    contains: [{ col_name: max, data_type: "9223372036854775807" }, { col_name: num_nulls, data_type: 1 }]
  - sql: DESCRIBE FORMATTED t s
    contains: [{ col_name: distinct_count, data_type: 2 }, { col_name: max_col_len, data_type: 3 }]
  - note: LOAD DATA counts files, and not rows.
    put: /tmp/more
    text: "5\x01z\n"
  - sql: LOAD DATA INPATH '/tmp/more' INTO TABLE t
  - { sql: SHOW TBLPROPERTIES t, contains: [[numFiles, 3], [numRows, 3]], lacks: [{ prpt_name: COLUMN_STATS_ACCURATE }] }
  - { sql: SELECT count(*) FROM t, rows: [4] }
  - sql: ANALYZE TABLE t COMPUTE STATISTICS NOSCAN
  - { sql: SHOW TBLPROPERTIES t, contains: [[numRows, 3]], lacks: [{ prpt_name: COLUMN_STATS_ACCURATE }] }
  - sql: ANALYZE TABLE t COMPUTE STATISTICS
  - { sql: SHOW TBLPROPERTIES t, contains: [[numRows, 4], [COLUMN_STATS_ACCURATE, '{"BASIC_STATS":"true"}']] }
  - sql: ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS s; SHOW TBLPROPERTIES t ('COLUMN_STATS_ACCURATE')
    rows: [['{"BASIC_STATS":"true","COLUMN_STATS":{"s":"true"}}', null]]
  - note: After a compaction, the next write lists the files again.
    sql: ALTER TABLE t COMPACT 'major' AND WAIT; INSERT INTO t VALUES (6, 'y')
  - { sql: SHOW TBLPROPERTIES t, contains: [[numFiles, 2], [numRows, 5]] }
  - note: As in Hive, statistics know nothing of what happens behind its back.
    sql: dfs -rm -r /warehouse/tablespace/managed/hive/t/*
  - { sql: SELECT count(*) FROM t, rows: [5] }
  - { sql: SET hive.compute.query.using.stats=false; SELECT count(*) FROM t, rows: [0] }
  - sql: ALTER TABLE t SET TBLPROPERTIES ('numRows'='99')
  - { sql: SHOW TBLPROPERTIES t, lacks: [{ prpt_name: COLUMN_STATS_ACCURATE }] }
  - sql: |
      CREATE TABLE p (n INT, tags ARRAY<INT>) PARTITIONED BY (day INT);
      INSERT INTO p SELECT 1, array(1), 1 UNION ALL SELECT 7, array(1), 2;
      ANALYZE TABLE p PARTITION (day = 2) COMPUTE STATISTICS FOR COLUMNS;
  - { metastore: "SELECT PARTITION_NAME, COLUMN_NAME FROM PART_COL_STATS", rows: [[day=2, n]] }
  - { sql: DESCRIBE FORMATTED p PARTITION (day = 2) n, contains: [{ col_name: min, data_type: 7 }] }
  - { sql: DESCRIBE FORMATTED p day, contains: [{ col_name: max, data_type: 2 }] }
  - { sql: DESCRIBE FORMATTED p, contains: [["", "numRows             ", "2                   "], ["", "numPartitions       ", "2                   "]] }
  - { sql: ANALYZE TABLE p PARTITION (day = 3) COMPUTE STATISTICS, error: 10006 }
  - { sql: ANALYZE TABLE p COMPUTE STATISTICS FOR COLUMNS day, error: 30012 }
  - { sql: ANALYZE TABLE p COMPUTE STATISTICS FOR COLUMNS typo, error: 10002 }
  - { sql: CREATE VIEW v AS SELECT 1 x; ANALYZE TABLE v COMPUTE STATISTICS, error: 10091 }
