name: An external table's writes are plain files, which outlive it
steps:
  - sql: CREATE DATABASE web
  - sql: USE web
  - sql: CREATE EXTERNAL TABLE logs (id INT, line STRING) LOCATION '/data/logs'
  - ls: /data/logs
  - sql: INSERT INTO logs VALUES (1, 'up'), (2, NULL)
  - sql: INSERT INTO logs VALUES (3, 'down')
  - sql: INSERT INTO logs VALUES (4, 'up')
  - ls: /data/logs
  - cat: /data/logs/000000_0
  - sql: SELECT id, INPUT__FILE__NAME FROM logs
  - sql: INSERT OVERWRITE TABLE logs SELECT * FROM logs WHERE id = 3
  - ls: /data/logs
  - sql: INSERT INTO logs SELECT * FROM logs WHERE id = 99
  - note: &empty "Differs: MapReduce writes an empty file for an insert of no rows, and Tez does not."
    ls: /data/logs
  - { sql: TRUNCATE TABLE logs, error: Cannot truncate non-managed table }
  - sql: ALTER TABLE logs RENAME TO lines
  - ls: /data
  - sql: DROP TABLE lines
  - note: *empty
    ls: /data/logs
  - sql: CREATE EXTERNAL TABLE days (id INT, line STRING) PARTITIONED BY (wk INT) LOCATION '/data/days'
  - sql: INSERT INTO days PARTITION (wk) VALUES (5, 'a', 1), (6, 'b', 2)
  - ls: /data/days/wk=1
  - sql: ALTER TABLE days ADD PARTITION (wk = 3) LOCATION '/data/logs'
  - sql: SELECT * FROM days
  - sql: ALTER TABLE days DROP PARTITION (wk = 1)
  - sql: ALTER TABLE days PARTITION (wk = 2) RENAME TO PARTITION (wk = 4)
  - ls: /data/days
  - sql: SELECT id, wk, INPUT__FILE__NAME FROM days
  - metastore: SELECT NWI_TABLE FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'web'
  - sql: INSERT OVERWRITE DIRECTORY '/data/out' ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' SELECT id, NULL, array(line, 'z') FROM days WHERE wk = 4
  - ls: /data/out
  - cat: /data/out/000000_0
