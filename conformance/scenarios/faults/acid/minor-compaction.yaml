name: A minor compaction of only inserts, and of only deletes
vars:
  hive: 3.1.3 hive-4.0
  weeks: /warehouse/tablespace/managed/hive/shop.db/weeks
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.weeks (id INT) PARTITIONED BY (wk INT)
  - sql: INSERT OVERWRITE TABLE shop.weeks PARTITION (wk=1) VALUES (1), (2), (3)
  - sql: DELETE FROM shop.weeks WHERE id = 1
  - sql: DELETE FROM shop.weeks WHERE id = 2
  - sql: INSERT INTO shop.weeks PARTITION (wk=2) VALUES (4)
  - sql: INSERT INTO shop.weeks PARTITION (wk=2) VALUES (5)
  - sql: ALTER TABLE shop.weeks PARTITION (wk=1) COMPACT 'minor' AND WAIT
  - { metastore: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG, save: mark }
  - sql: ALTER TABLE shop.weeks PARTITION (wk=2) COMPACT 'minor' AND WAIT
  - metastore: SELECT EVENT_TYPE FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark} ORDER BY EVENT_ID
  - advance: 1m
  - ls: ${weeks}/wk=1
  - ls: ${weeks}/wk=2
  - sql: SELECT * FROM shop.weeks
