name: A stream's aborted write id is remembered for as long as a file holds its rows
clusters:
  source: {}
steps:
  - sql: CREATE TABLE t (id INT)
  - { stream: s, table: t, batch-size: 3, write: [1], end: commit }
  - { stream: s, write: [2], end: abort }
  - note: The delta straddles the open write id 3.
    sql: ALTER TABLE t COMPACT 'major' AND WAIT
  - { stream: s, write: [3], end: commit }
  - note: The output of this one would have the name of its input.
    sql: ALTER TABLE t COMPACT 'minor'
  - advance: 1h
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [delta_0000001_0000003] }
  - { sql: SELECT * FROM t, rows: [1, 3] }
  - sql: INSERT INTO t VALUES (4); ALTER TABLE t COMPACT 'minor'
  - advance: 1h
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [delete_delta_0000001_0000004, delta_0000001_0000004] }
  - { metastore: SELECT count(*) FROM TXNS, rows: [0] }
  - { stream: one, table: t, write: [5], end: abort }
  - sql: ALTER TABLE t COMPACT 'major'
  - advance: 1h
  - note: The aborted delta gives the base its name, and stays, as the stream still has it open.
    ls: /warehouse/tablespace/managed/hive/t
    rows: [base_0000005, delta_0000005_0000005]
  - { sql: SELECT * FROM t, rows: [1, 3, 4] }
