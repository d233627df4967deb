name: Each statement leaves Hive's directories and ROW__IDs
vars: { w: /warehouse/tablespace/managed/hive/d.db }
steps:
  - sql: CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d
  - { policy: dr, database: d }
  - replicate: dr
  - sql: |
      CREATE TABLE t (a INT, b STRING); INSERT INTO t VALUES (1, 'x'), (2, 'y');
      UPDATE t SET b = 'z' WHERE a = 1; DELETE FROM t WHERE a = 1;
  - { sql: SELECT ROW__ID FROM t, rows: ['{"writeid":1,"bucketid":536870912,"rowid":1}'] }
  - { ls: "${w}/t/delta_0000001_0000001_0000", rows: [_orc_acid_version, bucket_00000] }
  - { cat: "${w}/t/delta_0000001_0000001_0000/_orc_acid_version", rows: [2] }
  - sql: INSERT OVERWRITE TABLE t SELECT a + 1, b FROM t
  - ls: ${w}/t
    rows:
      - base_0000004
      - delete_delta_0000002_0000002_0000
      - delete_delta_0000003_0000003_0000
      - delta_0000001_0000001_0000
      - delta_0000002_0000002_0000
  - sql: |
      CREATE TABLE mm (a INT) STORED AS TEXTFILE; INSERT INTO mm VALUES (1); INSERT OVERWRITE TABLE mm SELECT 2;
      dfs -ls -C ${w}/mm/*
    rows: ["${w}/mm/base_0000002/000000_0", "${w}/mm/delta_0000001_0000001_0000/000000_0"]
  - sql: |
      CREATE TABLE buckets (a INT) CLUSTERED BY (a) INTO 4 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
      INSERT INTO buckets VALUES (1), (5), (-1); SELECT a, ROW__ID.bucketid, ROW__ID.rowid FROM buckets
    rows: [[1, 536936448, 0], [5, 536936448, 1], [-1, 537067520, 0]]
  - sql: DELETE FROM buckets WHERE a = -1
  - { ls: "${w}/buckets/delete_delta_0000002_0000002_0000", rows: [_orc_acid_version, bucket_00003] }
  - replicate: dr
  - { diff: d, count: 0 }
  - sql: TRUNCATE TABLE t; INSERT OVERWRITE TABLE mm SELECT * FROM mm WHERE false
  - { ls: "${w}/t", count: 0 }
  - replicate: dr
  - { sql: SELECT a FROM d.mm UNION ALL SELECT a FROM d.t, on: replica, count: 0 }
