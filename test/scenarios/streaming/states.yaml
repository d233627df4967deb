name: A stream refuses calls that its state or its table does not allow
clusters:
  source: {}
steps:
  - sql: CREATE TABLE t (id INT, price DECIMAL(10,2), code STRING); CREATE TABLE mm (id INT) STORED AS TEXTFILE
  - { stream: s, table: mm, error: default.mm is not an Acid table }
  - { stream: s, table: missing, error: 10001 }
  - { stream: s, table: t, partition: [1], error: is not partitioned }
  - { stream: s, table: t, end: commit, error: Transaction batch is null }
  - { status: s, rows: [inactive] }
  - { stream: s, write: [[1, 1, a], [2]], error: a record has 1 fields }
  - { stream: s, write: [[x, 10.5, 007], [2, null, "null"]], end: commit }
  - { sql: SELECT * FROM t WHERE code IS NOT NULL, rows: [[null, 10.50, 007], [2, null, "null"]] }
  - { stream: s, end: abort, error: Transaction state is not OPEN }
  - { stream: s, write: [[3, 3, c]] }
  - advance: 1d
  - { metastore: SELECT TXN_STATE FROM TXNS, rows: [o] }
  - sql: ABORT TRANSACTIONS ${s.txn}
  - { stream: s, end: commit, error: Aborted transaction cannot be committed }
  - { stream: s, write: [], error: closed already }
  - { stream: s, table: t, write: [[4, 4, d]], end: commit, fault: txn.commit, error: true }
  - { status: s, rows: [dead] }
  - { stream: s, table: t, write: [[5, 5, e]] }
  - stop: source
  - start: source
  - { stream: s, end: close, error: has died }
  - advance: 10m
  - { metastore: SELECT TXN_STATE FROM TXNS, rows: [a, a, a] }
  - { sql: SELECT count(*) FROM t, rows: [2] }
