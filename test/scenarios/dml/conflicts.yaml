name: Writers wait, conflict and time out as in Hive
clusters:
  source: { version: hdp-3.1.5 }
steps:
  - sql: CREATE TABLE t (a INT) PARTITIONED BY (p INT); INSERT INTO t VALUES (1, 1), (2, 1), (3, 2), (4, 2)
  - { sql: UPDATE t SET a = 10 WHERE a = 1 AND p = 1, as: first, hold: txn.commit }
  - { sql: UPDATE t SET a = 20 WHERE a = 2 AND p = 1, as: second }
  - { status: second, rows: [waiting] }
  - { sql: "UPDATE t SET a = 30 WHERE a = 3 AND p = 2; INSERT INTO t VALUES (5, 1); SELECT * FROM t", count: 5 }
  - continue: first
  - { continue: second, error: 10263 }
  - { sql: DELETE FROM t WHERE a = 30, as: delete1, hold: txn.commit }
  - { sql: DELETE FROM t WHERE a = 4, as: delete2 }
  - continue: delete1
  - continue: delete2
  - { sql: SELECT a FROM t, rows: [10, 2, 5] }
  - note: A request that waits blocks those behind it.
  - { sql: SELECT * FROM t, as: reader, hold: query.read }
  - { sql: ALTER TABLE t ADD COLUMNS (b INT), as: alter }
  - { sql: SET hive.lock.numretries=3; SELECT * FROM t, error: 10307 }
  - { sql: SELECT * FROM t, error: 10 }
  - continue: reader
  - continue: alter
  - note: The reaper aborts a dead writer, and HDP 3.1.5 logs nothing of it.
  - { sql: DELETE FROM t, as: dead, hold: txn.commit }
  - { metastore: "SELECT count(*) FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'ABORT_TXN'", save: aborts }
  - kill: dead
  - { sql: RESET; DELETE FROM t WHERE a = 2; SELECT a FROM t, rows: [10, 5] }
  - { metastore: "SELECT * FROM TXNS WHERE TXN_ID = ${dead.txn} AND TXN_STATE = 'o'", count: 0 }
  - { metastore: "SELECT count(*) FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'ABORT_TXN'", rows: ["${aborts}"] }
  - { sql: "INSERT INTO t VALUES (6, 6, 1)", as: aborted, hold: txn.commit }
  - sql: ABORT TRANSACTIONS ${aborted.txn}
  - { continue: aborted, error: 12 }
  - { sql: SELECT a FROM t, rows: [10, 5] }
  - note: INSERT OVERWRITE counts as an update.
  - { sql: "INSERT OVERWRITE TABLE t PARTITION (p=1) VALUES (7, 7)", as: overwrite, hold: txn.commit }
  - { sql: DELETE FROM t WHERE p = 1, as: late }
  - continue: overwrite
  - { continue: late, error: write conflict on default/t }
  - { sql: SELECT a FROM t, rows: [7] }
