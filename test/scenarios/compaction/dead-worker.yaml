name: A dead worker's request is queued again after a restart or the timeout
clusters:
  source: {}
steps:
  - sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2); ALTER TABLE t COMPACT 'major'
  - { advance: 23h, fault: compact.write }
  - { metastore: SELECT CQ_STATE FROM COMPACTION_QUEUE, rows: [w] }
  - advance: 2h
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [base_0000002] }
  - sql: INSERT INTO t VALUES (3); ALTER TABLE t COMPACT 'major'
  - { advance: 5s, fault: compact.write }
  - stop: source
  - start: source
  - { advance: 1m, fault: compact.clean }
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [base_0000003] }
  - { metastore: SELECT CC_STATE FROM COMPLETED_COMPACTIONS ORDER BY CC_ID, rows: [s, s] }
