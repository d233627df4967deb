name: DDL waits for an open transaction, and can run between two
clusters:
  source: {}
steps:
  - sql: CREATE TABLE t (id INT) PARTITIONED BY (k INT)
  - { stream: s, table: t, partition: k=01, write: [1] }
  - { sql: TRUNCATE TABLE t, as: truncate }
  - { status: truncate, rows: [waiting] }
  - { stream: s, end: commit }
  - { stream: s, write: [2], error: Unable to acquire lock }
  - continue: truncate
  - { stream: s, write: [3], end: commit }
  - { sql: SELECT * FROM t, rows: [[3, 1]] }
  - sql: DROP TABLE t; CREATE TABLE t (id INT) PARTITIONED BY (k INT)
  - { stream: s, write: [4], end: commit }
  - sql: ALTER TABLE t RENAME TO u
  - { stream: s, write: [5], error: 10001 }
  - { sql: SELECT * FROM u, rows: [[4, 1]] }
  - { stream: batch, table: u, batch-size: 2, write: [[6, 1]], end: commit }
  - sql: TRUNCATE TABLE u
  - { stream: batch, write: [[7, 1]], error: No lease }
  - { sql: SELECT * FROM u, rows: [] }
