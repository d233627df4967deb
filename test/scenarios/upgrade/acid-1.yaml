name: ACID version 1 merges by ROW__ID, and compacts
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE TABLE t (id INT, v STRING) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC;
      INSERT INTO t VALUES (1, 'a'), (2, 'b');
      ALTER TABLE t SET TBLPROPERTIES ('transactional'='true', 'no_auto_compaction'='true');
      UPDATE t SET v = 'c' WHERE id = 1;
      UPDATE t SET v = 'd' WHERE id = 1;
      MERGE INTO t USING (SELECT 2 AS id UNION ALL SELECT 3 AS id) s ON t.id = s.id
        WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'e');
  - { sql: UPDATE t SET v = 'lost', fault: { at: txn.commit, kind: error }, error: true }
  - &rows
    sql: SELECT ROW__ID, id, v FROM t
    rows:
      - ['{"transactionid":0,"bucketid":0,"rowid":0}', 1, d]
      - ['{"transactionid":3,"bucketid":0,"rowid":0}', 3, e]
  - sql: ALTER TABLE t COMPACT 'minor'
  - advance: 1m
  - { ls: /apps/hive/warehouse/t, rows: [000000_0, delta_0000001_0000003] }
  - *rows
  - sql: ALTER TABLE t COMPACT 'major'
  - advance: 10m
  - { ls: /apps/hive/warehouse/t, rows: [base_0000003] }
  - { ls: /apps/hive/warehouse/t/base_0000003, rows: [bucket_00000] }
  - *rows
  - metastore: SELECT 1 FROM TXNS
    rows: []
