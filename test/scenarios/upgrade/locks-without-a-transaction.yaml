name: On HDP 2.6.5 a reader has locks but no transaction
clusters: { source: { version: hdp-2.6.5, quirks: { not-enough-history-too-soon: false } } }
steps:
  - sql: |
      CREATE TABLE t (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO t VALUES (1), (2);
  - { sql: SELECT * FROM t, as: reader, hold: query.read }
  - { metastore: "SELECT HL_TXNID, (SELECT count(*) FROM TXNS) FROM HIVE_LOCKS", rows: [[0, 0]] }
  - sql: |
      DELETE FROM t WHERE id = 1;
      ALTER TABLE t COMPACT 'major';
  - advance: 1h
  - { ls: /apps/hive/warehouse/t, count: 3 }
  - { continue: reader, rows: [1, 2] }
  - advance: 1m
  - { ls: /apps/hive/warehouse/t, rows: [base_0000002] }
  - { sql: SELECT * FROM t, as: doomed, hold: query.read }
  - { sql: DROP TABLE t, as: drop }
  - kill: doomed
  - advance: 4m
  - { status: drop, rows: [waiting] }
  - advance: 6m
  - { status: drop, rows: [done] }
  - { metastore: SELECT * FROM HIVE_LOCKS, rows: [] }
