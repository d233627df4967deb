name: The backend has HDP 2.6.5's tables and columns until the upgrade
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE TABLE t (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO t VALUES (1);
  - { metastore: SELECT * FROM COMPLETED_TXN_COMPONENTS, rows: [[1, default, t, null]] }
  - { metastore: SELECT CQ_HIGHEST_TXN_ID FROM COMPACTION_QUEUE, rows: [] }
  - { metastore: SELECT * FROM NEXT_WRITE_ID, error: "no such table: NEXT_WRITE_ID" }
  - { metastore: SELECT WRITE_ID FROM TBLS, error: "no such column: WRITE_ID" }
  - { metastore: "UPDATE TBLS SET OWNER = 'lost'; DELETE FROM REPL_TXN_MAP", error: no such table }
  - { metastore: SELECT OWNER FROM TBLS, rows: [hive] }
  - { metastore: UPDATE NEXT_TXN_ID SET NTXN_NEXT = NTXN_NEXT + 100, rows: [1] }
  - { upgrade: source, to: hdp-3.1 }
  - { metastore: "SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID", rows: [[t, 102]] }
  - { metastore: SELECT CTC_WRITEID FROM COMPLETED_TXN_COMPONENTS, rows: [1] }
  - { metastore: SELECT CQ_HIGHEST_TXN_ID FROM COMPACTION_QUEUE, error: no such column }
  - { sql: SELECT id FROM t, rows: [1] }
