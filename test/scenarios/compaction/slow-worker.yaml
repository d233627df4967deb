name: A worker that has timed out publishes nothing
clusters:
  source: {}
steps:
  - sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2); ALTER TABLE t COMPACT 'major'
  - { advance: 5s, as: slow, hold: compact.write }
  - sql: DELETE FROM t WHERE id = 1
  - advance: 25h
  - continue: slow
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [base_0000003] }
  - { metastore: SELECT CC_STATE FROM COMPLETED_COMPACTIONS ORDER BY CC_ID, rows: [s] }
