name: The limits on open transactions, lock polls and event cleaning are Hive's
clusters:
  source: { conf: { hive.max.open.txns: 11 } }
  sweeper: { conf: { hive.metastore.event.db.clean.maxevents: 0 } }
steps:
  - sql: CREATE TABLE t (id INT)
  - { stream: ten, table: default.t, batch-size: 10, write: [1] }
  - { stream: one, table: default.t, write: [2] }
  - { sql: SELECT * FROM t, error: 10280 }
  - { stream: one, end: commit }
  - { note: Ten are open. That is not yet below 90% of the limit., sql: SELECT * FROM t, error: 10280 }
  - { stream: ten, end: commit }
  - { sql: SELECT * FROM t, rows: [1, 2] }

  - { sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1), on: sweeper }
  - { sql: INSERT OVERWRITE TABLE t VALUES (2), on: sweeper, as: holder, hold: txn.commit }
  - note: Ten polls take 55.5 s with pauses of up to 15 s, and would take 6.5 s with pauses of up to 1 s.
    sql: SET hive.lock.numretries=10; SET hive.lock.sleep.between.retries=1s; SELECT * FROM t
    on: sweeper
    as: reader
  - advance: 30s
  - continue: holder
  - { continue: reader, count: 1 }

  - { note: One pass of the cleaner takes every expired event., advance: 1d3h }
  - { metastore: SELECT count(*) FROM NOTIFICATION_LOG, on: sweeper, rows: [0] }
