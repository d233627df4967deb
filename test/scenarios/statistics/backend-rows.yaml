name: The backend shows the latest column statistics, also once it has been read
steps:
  - sql: |
      CREATE TABLE t (a INT, b INT) PARTITIONED BY (p INT); INSERT INTO t VALUES (1,2,1), (3,4,2);
  - { metastore: SELECT count(*) FROM PART_COL_STATS, rows: [4] }
  - sql: INSERT INTO t VALUES (9,9,1); ALTER TABLE t PARTITION (p=2) RENAME TO PARTITION (p=3); ALTER TABLE t RENAME TO u
  - { metastore: "SELECT TABLE_NAME, PARTITION_NAME, LONG_HIGH_VALUE FROM PART_COL_STATS WHERE COLUMN_NAME='a'", rows: [[u, p=1, 9], [u, p=3, 3]] }
