name: ALTER, TRUNCATE and DROP TABLE, with their directories
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE DATABASE attic
  - sql: USE shop
  - sql: CREATE TABLE orders (id INT, item STRING COMMENT 'what')
  - sql: CREATE EXTERNAL TABLE logs (id INT, line STRING) PARTITIONED BY (day STRING) LOCATION '/data/logs'
  - sql: ALTER TABLE logs ADD PARTITION (day='mon')
  - sql: ALTER TABLE orders ADD COLUMNS (price DECIMAL(8,2) COMMENT 'net', tags ARRAY<STRING>)
  - sql: ALTER TABLE orders CHANGE COLUMN id order_id BIGINT COMMENT 'wider'
  - sql: ALTER TABLE orders CHANGE item product VARCHAR(20)
  - sql: DESCRIBE orders
  - sql: ALTER TABLE logs ADD COLUMNS (host STRING)
  - sql: DESCRIBE logs PARTITION (day='mon')
  - sql: ALTER TABLE logs ADD COLUMNS (agent STRING) CASCADE
  - sql: DESCRIBE logs PARTITION (day='mon')
  - sql: ALTER TABLE logs CHANGE agent agent STRING AFTER id
  - sql: ALTER TABLE logs CHANGE id id STRING
  - sql: ALTER TABLE logs CHANGE host host STRING FIRST
  - sql: SHOW COLUMNS IN logs
  - sql: ALTER TABLE logs REPLACE COLUMNS (whole STRING)
  - sql: DESCRIBE logs
  - sql: ALTER TABLE logs SET TBLPROPERTIES ('comment'='raw', 'team'='bi')
  - sql: ALTER TABLE logs UNSET TBLPROPERTIES IF EXISTS ('team', 'absent')
  - sql: SHOW TBLPROPERTIES logs
  - sql: ALTER TABLE logs SET SERDEPROPERTIES ('field.delim'=',')
  - sql: ALTER TABLE logs PARTITION (day='mon') SET FILEFORMAT SEQUENCEFILE
  - sql: DESCRIBE FORMATTED logs PARTITION (day='mon')
  - sql: ALTER TABLE logs SET SERDE 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe' WITH SERDEPROPERTIES ('a'='b')
  - sql: ALTER TABLE logs SET FILEFORMAT PARQUET
  - sql: ALTER TABLE logs SET LOCATION '/data/moved'
  - sql: ALTER TABLE logs SET OWNER USER etl
  - sql: SHOW CREATE TABLE logs
  - sql: ALTER TABLE logs RENAME TO lines_in
  - ls: /data
  - sql: ALTER TABLE orders RENAME TO sales
  - ls: /warehouse/tablespace/managed/hive/shop.db
  - sql: SHOW TBLPROPERTIES sales
    note: "Differs: Not emulated: the old name that Hive leaves in COLUMN_STATS_ACCURATE when a renamed column has no stored statistics."
  - sql: SHOW TBLPROPERTIES sales ('last_modified_by')
  - sql: ALTER TABLE sales RENAME TO attic.sales
  - ls: /warehouse/tablespace/managed/hive/attic.db
  - sql: ALTER TABLE attic.sales RENAME TO back
  - sql: SHOW TABLES
  - sql: TRUNCATE TABLE back
  - ls: /warehouse/tablespace/managed/hive/shop.db
  - sql: DROP TABLE back PURGE
  - sql: DROP TABLE back
  - sql: DROP TABLE IF EXISTS nowhere.back
  - sql: DROP TABLE lines_in
  - ls: /warehouse/tablespace/managed/hive/shop.db
  - ls: /data/logs
  - sql: CREATE EXTERNAL TABLE owned (id INT) LOCATION '/data/owned' TBLPROPERTIES ('external.table.purge'='true')
  - sql: TRUNCATE TABLE owned
    error: Cannot truncate non-managed table
    note: &purge "Differs: Apache 3.1.3 ignores external.table.purge, which HDP 3.1.5 heeds."
  - sql: DROP TABLE owned
  - ls: /data
    note: *purge
