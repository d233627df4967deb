name: External tables stay out until a running policy asks for them, and then follow their directories
covers: [E1, E2, E8]
vars: { hive: 4.0.1 }
steps:
  - sql: CREATE DATABASE web
  - sql: USE web
  - { policy: dr, database: web, retries: 0 }
  - sql: CREATE TABLE managed (id INT)
  - sql: CREATE EXTERNAL TABLE logs (id INT) LOCATION '/data/logs'
  - sql: INSERT INTO logs VALUES (1)
  - replicate: dr
  - { sql: SHOW TABLES IN web, on: replica }
  - sql: CREATE EXTERNAL TABLE days (id INT) PARTITIONED BY (wk INT) LOCATION '/data/days'
  - sql: INSERT INTO days VALUES (2, 1)
  - replicate: dr
  - { sql: SHOW TABLES IN web, on: replica }
  - { policy: dr, external-tables: true, external-base-dir: /data/copies }
  - replicate: dr
  - { sql: SHOW TABLES IN web, on: replica }
  - { sql: "SELECT id, INPUT__FILE__NAME FROM web.logs", on: replica }
  - { sql: "SELECT id, wk, INPUT__FILE__NAME FROM web.days", on: replica }
  - note: Files that come and go behind Hive's back are followed too.
    sql: dfs -mv /data/logs/000000_0 /data/logs/moved
  - sql: dfs -cp /data/logs/moved /data/days/wk=1/extra
  - sql: dfs -mkdir /data/elsewhere
  - sql: dfs -cp /data/logs/moved /data/elsewhere/rows
  - sql: ALTER TABLE days ADD PARTITION (wk = 2) LOCATION '/data/elsewhere'
  - replicate: dr
  - { ls: /data/copies/data, on: replica }
  - { ls: /data/copies/data/logs, on: replica }
  - { sql: "SELECT id, wk, INPUT__FILE__NAME FROM web.days", on: replica }
  - sql: DROP TABLE logs
  - sql: ALTER TABLE days RENAME TO weeks
  - sql: ALTER TABLE weeks DROP PARTITION (wk = 1)
  - replicate: dr
  - { sql: SHOW TABLES IN web, on: replica }
  - { sql: SELECT * FROM web.weeks, on: replica }
  - { ls: /data/copies/data/logs, on: replica }
  - diff: web
  - runs: dr
