name: Minor jobs come first above max.num.delta, and keep one write id's deltas together
clusters:
  source: { conf: { hive.compactor.max.num.delta: 3 } }
steps:
  - sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2); UPDATE t SET id = id + 10; INSERT INTO t VALUES (3); ALTER TABLE t COMPACT 'major'
  - { advance: 5s, as: worker, hold: { at: compact.write, nth: 2 } }
  - { ls: /warehouse/tablespace/managed/hive/t, contains: [delta_0000001_0000003, delete_delta_0000001_0000003] }
  - { sql: SELECT * FROM t, rows: [11, 12, 3] }
  - continue: worker
  - advance: 1m
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [base_0000004] }
  - { sql: SELECT * FROM t, rows: [11, 12, 3] }
