name: The less common forms of ALTER TABLE
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE EXTERNAL TABLE logs (id INT) PARTITIONED BY (day STRING) LOCATION '/data/logs'
  - sql: ALTER TABLE logs ADD PARTITION (day='1')
  - sql: ALTER TABLE logs TOUCH
  - sql: ALTER TABLE logs CLUSTERED BY (id) INTO 2 BUCKETS
  - sql: ALTER TABLE logs PARTITION (day='1') ADD COLUMNS (line STRING)
  - sql: CREATE EXTERNAL TABLE adopted (id INT) STORED AS ORC LOCATION '/data/adopted'
  - sql: ALTER TABLE adopted SET TBLPROPERTIES ('EXTERNAL'='FALSE', 'transactional'='true')
  - sql: SHOW TBLPROPERTIES adopted ('transactional_properties')
  - sql: CREATE EXTERNAL TABLE plain (id INT) STORED AS ORC LOCATION '/data/plain'
  - { sql: ALTER TABLE plain SET FILEFORMAT TEXTFILE, error: Changing file format (from ORC) is not supported }
  - sql: SET hive.exec.schema.evolution=false
  - sql: ALTER TABLE plain SET FILEFORMAT TEXTFILE
  - sql: SHOW CREATE TABLE plain
