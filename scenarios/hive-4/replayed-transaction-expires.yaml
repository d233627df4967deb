name: On Hive 4 a replayed transaction expires after 11 days, and takes its replica with it
about: >-
  On HDP a replayed transaction waits for ever. Hive 4 aborts it after metastore.repl.txn.timeout, and marks the
  database as incompatible, since the source may still commit it. An operator's abort has the same effect.
clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0, quirks: { unacknowledged-bootstrap-is-stuck: false } }
ignores: all
vars:
  mark: SELECT PARAM_VALUE FROM DATABASE_PARAMS WHERE PARAM_KEY = 'repl.incompatible'
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
  - { policy: dr, database: sales }
  - replicate: dr
  - { sql: INSERT INTO sales.orders VALUES (1), as: etl, hold: txn.commit }
  - replicate: dr
  - continue: etl
  - note: Replication stalls before the commit reaches the replica.
    advance: 10d
  - { metastore: SELECT count(*) FROM REPL_TXN_MAP, on: replica, rows: [1] }
  - { metastore: "${mark}", on: replica, rows: [] }
  - advance: 25h
  - { metastore: SELECT count(*) FROM REPL_TXN_MAP, on: replica, rows: [0] }
  - { metastore: "${mark}", on: replica, rows: ["true"] }
