name: The events of ALTER, TRUNCATE and MSCK
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE EXTERNAL TABLE logs (id INT) PARTITIONED BY (day INT) LOCATION '/data/logs'
  - &mark { metastore: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG, save: mark }
  - sql: ALTER TABLE logs ADD PARTITION (day=1) PARTITION (day=2) PARTITION (day=3)
  - &events
    metastore: SELECT EVENT_TYPE, NULLIF(TBL_NAME, ' ') AS TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark} ORDER BY EVENT_ID
  - *mark
  - sql: ALTER TABLE logs ADD IF NOT EXISTS PARTITION (day=1)
  - *events
  - *mark
  - sql: ALTER TABLE logs SET TBLPROPERTIES ('team'='bi')
  - *events
  - *mark
  - sql: ALTER TABLE logs ADD COLUMNS (line STRING) CASCADE
  - <<: *events
    note: "Differs: hivesim logs each partition that CASCADE changes, so that a replica follows. Hive logs only the table."
  - *mark
  - sql: ALTER TABLE logs PARTITION (day=1) SET LOCATION '/data/first'
  - *events
  - *mark
  - sql: ALTER TABLE logs PARTITION (day=3) RENAME TO PARTITION (day=4)
  - *events
  - *mark
  - sql: ALTER TABLE logs DROP PARTITION (day > 1)
  - *events
  - *mark
  - sql: MSCK REPAIR TABLE logs
    note: "Differs: HiveServer2 only logs MSCK's findings. hivesim returns them as rows, so that a scenario can check them."
  - *events
  - *mark
  - sql: ALTER TABLE logs RENAME TO lines_in
  - *events
  - *mark
  - sql: DROP TABLE lines_in
  - *events
  - sql: CREATE TABLE orders (id INT) PARTITIONED BY (day INT)
  - *mark
  - sql: ALTER TABLE orders ADD PARTITION (day=1) PARTITION (day=2)
  - *events
  - *mark
  - sql: ALTER TABLE orders ADD COLUMNS (item STRING)
  - <<: *events
    note: &writeid "Differs: HDP 3.1.5 takes a write id for this, as its statistics are transactional."
  - *mark
  - sql: TRUNCATE TABLE orders
  - <<: *events
    note: *writeid
  - *mark
  - sql: ALTER TABLE orders PARTITION (day=1) COMPACT 'minor'
  - *events
  - *mark
  - sql: ALTER TABLE orders DROP PARTITION (day=1)
  - *events
  - *mark
  - sql: ALTER TABLE orders RENAME TO sales
  - <<: *events
    note: *writeid
