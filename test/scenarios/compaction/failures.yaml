name: The initiator gives up after two failures, until a manual compaction succeeds
clusters:
  source: { conf: { hive.compactor.delta.num.threshold: 1 } }
steps:
  - sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)
  - { advance: 30d, fault: { at: compact.write, kind: error, times: 2 } }
  - { metastore: SELECT CC_STATE FROM COMPLETED_COMPACTIONS ORDER BY CC_ID, rows: [f, f, a] }
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000] }
  - repeat: 5
    steps: [{ sql: ALTER TABLE t COMPACT 'major' }, { advance: 1m }]
  - { metastore: SELECT CC_STATE FROM COMPLETED_COMPACTIONS ORDER BY CC_ID, rows: [f, f, a, s, s, s] }
  - sql: INSERT INTO t VALUES (3)
  - advance: 10m
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [base_0000003] }
