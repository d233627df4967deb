name: Too many aborts start a compaction of a table that has no commit
clusters:
  source: { conf: { hive.compactor.abortedtxn.threshold: 2 } }
steps:
  - sql: CREATE TABLE t (id INT)
  - repeat: 3
    steps:
      - { sql: INSERT OVERWRITE TABLE t VALUES (1), fault: { at: txn.commit, kind: error }, error: true }
  - advance: 15m
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [] }
  - { metastore: SELECT 1 FROM TXNS UNION ALL SELECT 1 FROM TXN_TO_WRITE_ID, rows: [] }
