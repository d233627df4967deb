name: START TRANSACTION works in test mode only
steps:
  - sql: CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d; CREATE TABLE t (a INT)
  - { policy: dr, database: d }
  - replicate: dr
  - { sql: START TRANSACTION, error: hive.in.test }
  - { sql: SET hive.in.test=true; COMMIT, error: 20008 }
  - sql: START TRANSACTION; INSERT INTO t VALUES (1), (2); UPDATE t SET a = 3 WHERE a = 2; DELETE FROM t WHERE a = 1; SELECT * FROM t
    rows: [3]
  - { sql: SELECT * FROM t, as: other }
  - { continue: other, count: 0 }
  - sql: COMMIT; START TRANSACTION; INSERT INTO t VALUES (4); ROLLBACK
  - { sql: START TRANSACTION; INSERT INTO t VALUES (5); DROP TABLE t, error: 20007 }
  - { sql: SELECT * FROM t, rows: [3] }
  - replicate: dr
  - { sql: SELECT * FROM d.t, on: replica, rows: [3] }
