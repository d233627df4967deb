name: Rows above an aborted write id show on the replica once its initiator has purged the abort
clusters: { source: { version: hdp-3.1.5 }, replica: { version: hdp-3.1.5 } }
steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT)
  - { sql: INSERT INTO d.t VALUES (1), as: etl, hold: txn.commit }
  - sql: ABORT TRANSACTIONS ${etl.txn}
  - kill: etl
  - sql: INSERT INTO d.t VALUES (2)
  - { policy: dr, database: d }
  - { replicate: dr, breaks: [converges, point-in-time] }
  - { sql: SELECT * FROM d.t, on: replica, rows: [] }
  - advance: 10m
  - { sql: SELECT * FROM d.t, on: replica, rows: [2] }
