name: A replica that is upgraded in the middle of a load gets every row once
clusters: { source: { version: hdp-2.6.5 }, replica: { version: hdp-2.6.5 }, early: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE DATABASE d;
      CREATE TABLE d.t (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      CREATE TABLE d.m (id INT) PARTITIONED BY (p INT);
      INSERT INTO d.t PARTITION (p=1) VALUES (1);
      INSERT INTO d.m PARTITION (p) VALUES (1, 1), (2, 2);
  - { policy: boot, database: d, to: early, retries: 0 }
  - { replicate: boot, fault: { at: load.partition, table: m, nth: 2 }, error: true }
  - { upgrade: early, to: hdp-3.1 }
  - replicate: boot
  - { sql: SELECT id FROM d.m, on: early, rows: [1, 2] }
  - { policy: dr, database: d, retries: 0 }
  - replicate: dr
  - sql: INSERT INTO d.t PARTITION (p=1) VALUES (1)
  - { replicate: dr, fault: { at: load.stamp, table: t }, error: true }
  - { sql: SELECT id FROM d.t, on: replica, rows: [1, 1] }
  - { upgrade: replica, to: hdp-3.1 }
  - sql: INSERT INTO d.t PARTITION (p=1) VALUES (1)
  - replicate: dr
  - { sql: SELECT id FROM d.t, on: replica, rows: [1, 1, 1] }
