name: Nothing at or above an open write id is compacted, and an idle month queues nothing more
clusters:
  source: { conf: { hive.compactor.delta.num.threshold: 1 } }
steps:
  - sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)
  - { sql: INSERT INTO t VALUES (3), as: slow, hold: txn.commit }
  - sql: INSERT INTO t VALUES (4); INSERT INTO t VALUES (5)
  - advance: 30d
  - { metastore: "SELECT CQ_ID, CQ_STATE, CQ_HIGHEST_WRITE_ID FROM COMPACTION_QUEUE", rows: [[1, r, 2]] }
  - continue: slow
  - advance: 10m
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [base_0000005] }
  - { sql: SELECT * FROM t, rows: [1, 2, 3, 4, 5] }
