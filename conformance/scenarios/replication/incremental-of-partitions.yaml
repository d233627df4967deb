name: Incremental runs carry insert-only partitions, also those that the source has since dropped or renamed
covers: [A5]
vars: { hive: 4.0.1, db: /warehouse/tablespace/managed/hive/web.db }
steps:
  - sql: CREATE DATABASE web
  - sql: USE web
  - { policy: dr, database: web, into: backup, retries: 0 }
  - replicate: dr
  - { sql: SHOW DATABASES, on: replica }
  - sql: CREATE TABLE clicks (id INT) PARTITIONED BY (wk INT) STORED AS TEXTFILE
  - sql: INSERT INTO clicks VALUES (1, 1), (2, 2), (3, 3)
  - sql: INSERT INTO clicks PARTITION (wk = 1) VALUES (4)
  - sql: ALTER TABLE clicks ADD PARTITION (wk = 9)
  - sql: CREATE VIEW busy AS SELECT id FROM clicks WHERE wk = 1
  - replicate: dr
  - { sql: SHOW TABLES IN backup, on: replica }
  - { sql: SHOW PARTITIONS backup.clicks, on: replica }
  - { sql: "SELECT id, wk, INPUT__FILE__NAME FROM backup.clicks", on: replica }
  - sql: INSERT INTO clicks VALUES (5, 2), (6, 3)
  - sql: ALTER TABLE clicks DROP PARTITION (wk = 2)
  - sql: ALTER TABLE clicks PARTITION (wk = 3) RENAME TO PARTITION (wk = 4)
  - sql: TRUNCATE TABLE clicks PARTITION (wk = 1)
  - sql: DROP VIEW busy
  - replicate: dr
  - { sql: SHOW PARTITIONS backup.clicks, on: replica }
  - { sql: SELECT * FROM backup.clicks, on: replica }
  - { ls: /warehouse/tablespace/managed/hive/backup.db/clicks, on: replica }
  - { diff: web, into: backup }
  - replicate: dr
  - runs: dr
