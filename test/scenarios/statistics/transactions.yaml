name: A count stays right beside concurrent, aborted and streamed writes
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE d.t (n INT);
      INSERT INTO d.t VALUES (1);
  - { policy: dr, database: d, from: source, to: replica }
  - replicate: dr
  - { sql: INSERT INTO d.t VALUES (2), as: slow, hold: txn.commit }
  - { sql: "SELECT count(*), max(n) FROM d.t", rows: [[1, 1]] }
  - note: The second ANALYZE sees the first one's write id, but not the rows of the held INSERT.
    sql: ANALYZE TABLE d.t COMPUTE STATISTICS; ANALYZE TABLE d.t COMPUTE STATISTICS
  - continue: slow
  - { sql: SELECT count(*) FROM d.t, rows: [2] }
  - sql: ANALYZE TABLE d.t COMPUTE STATISTICS
  - { sql: INSERT INTO d.t VALUES (3), fault: { at: txn.commit, kind: error }, error: true }
  - { sql: SELECT count(*) FROM d.t, rows: [2] }
  - replicate: dr
  - note: The aborted transaction is cleaned and forgotten.
    sql: ALTER TABLE d.t COMPACT 'major'
  - { sql: ALTER TABLE d.t COMPACT 'major', on: replica }
  - advance: 1h
  - { metastore: SELECT * FROM TXNS WHERE TXN_STATE = 'a', rows: [] }
  - { sql: SELECT count(*) FROM d.t, rows: [2] }
  - { sql: SELECT count(*) FROM d.t, on: replica, rows: [2] }
  - sql: ANALYZE TABLE d.t COMPUTE STATISTICS FOR COLUMNS
  - { stream: feed, table: d.t, write: [9], end: commit }
  - replicate: dr
  - { sql: "SELECT count(*), max(n) FROM d.t", rows: [[3, 9]] }
  - { sql: "SELECT count(*), max(n) FROM d.t", on: replica, rows: [[3, 9]] }
