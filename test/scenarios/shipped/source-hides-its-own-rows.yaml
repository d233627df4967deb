name: The initiator's purge hides a committed write on the source itself
about: >-
  The older transaction has the higher write id. Its row in TXN_TO_WRITE_ID is purged, and the aborted one's stays.
clusters: { source: { version: hdp-3.1.5 } }
steps:
  - sql: CREATE TABLE t (id INT)
  - { sql: SET hive.in.tez.test=true; START TRANSACTION, connection: older }
  - { sql: INSERT INTO t VALUES (1), as: newer, hold: txn.commit }
  - sql: ABORT TRANSACTIONS ${newer.txn}
  - kill: newer
  - { sql: INSERT INTO t VALUES (2); COMMIT, connection: older }
  - { sql: SELECT * FROM t, rows: [2] }
  - { advance: 10m, breaks: [write-ids] }
  - { sql: SELECT * FROM t, rows: [] }
  - sql: INSERT INTO t VALUES (3)
  - { sql: SELECT * FROM t, rows: [2, 3] }
