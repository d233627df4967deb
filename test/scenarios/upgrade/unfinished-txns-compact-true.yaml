name: Open and aborted transactions stay hidden through an upgrade with compact-first true
clusters: { source: { version: hdp-2.6.5 }, replica: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE DATABASE d;
      CREATE TABLE d.t (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE d.s (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO d.t VALUES (1);
  - { policy: dr, database: d }
  - replicate: dr
  - { stream: s, table: d.s, batch-size: 2, write: [[1]], end: commit }
  - { stream: s, write: [[2]], end: abort }
  - { stream: s, end: close }
  - sql: ALTER TABLE d.s COMPACT 'major'
  - advance: 5s
  - { ls: /apps/hive/warehouse/d.db/s, contains: [base_0000003] }
  - { sql: INSERT INTO d.t VALUES (2), fault: { at: txn.commit, kind: error }, error: true }
  - { sql: INSERT INTO d.t VALUES (3), as: open, hold: txn.commit }
  - sql: INSERT INTO d.t VALUES (4), (5)
  - sql: DELETE FROM d.t WHERE id = 5
  - sql: ALTER TABLE d.t COMPACT 'minor'
  - { upgrade: replica, to: hdp-3.1 }
  - { upgrade: source, to: hdp-3.1, compact-first: true }
  - { sql: SELECT * FROM d.t WHERE id < 5, rows: [1, 4] }
  - { sql: SELECT * FROM d.s, rows: [1] }
  - replicate: dr
  - advance: 2h
  - { sql: SELECT * FROM d.t, on: replica, rows: [1, 4] }
  - { sql: SELECT * FROM d.s, on: replica, rows: [1] }
  - { diff: d, rows: [] }
