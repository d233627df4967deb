name: CREATE TABLE LIKE, and temporary tables
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE orders (id INT COMMENT 'the key') COMMENT 'all orders' PARTITIONED BY (day STRING) CLUSTERED BY (id) INTO 2 BUCKETS TBLPROPERTIES ('team'='bi', 'orc.compress'='SNAPPY')
  - sql: CREATE EXTERNAL TABLE logs (line STRING) PARTITIONED BY (day STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/data/logs'
  - sql: CREATE VIEW ids AS SELECT id FROM orders
  - sql: CREATE TABLE twin LIKE orders
  - sql: DESCRIBE twin
  - sql: SHOW CREATE TABLE twin
    note: &like "Differs: HDP 3.1.5 keeps the model's bucketing_version, and Apache 3.1.3 loses it."
  - sql: CREATE EXTERNAL TABLE outside LIKE orders LOCATION '/data/outside'
  - sql: SHOW TBLPROPERTIES outside ('transactional')
  - sql: SHOW TBLPROPERTIES outside ('orc.compress')
  - sql: SHOW TBLPROPERTIES outside ('team')
  - sql: CREATE EXTERNAL TABLE more_logs LIKE logs LOCATION '/data/more' TBLPROPERTIES ('team'='ops')
  - sql: SHOW CREATE TABLE more_logs
    note: *like
  - { sql: CREATE TABLE inside LIKE logs, error: must be stored using an ACID compliant format }
  - sql: CREATE TABLE inside LIKE logs STORED AS TEXTFILE
  - sql: SHOW TBLPROPERTIES inside ('transactional_properties')
  - sql: CREATE TABLE of_view LIKE ids
  - sql: DESCRIBE of_view
  - sql: CREATE TABLE IF NOT EXISTS twin LIKE logs
  - sql: CREATE TEMPORARY TABLE scratch (id INT)
  - sql: SHOW TBLPROPERTIES scratch
    note: "Differs: Not emulated: statistics of temporary tables."
  - sql: SHOW TABLES
  - { sql: SHOW TABLES IN shop, connection: other }
  - { sql: SELECT * FROM shop.scratch, connection: other, error: Line 1:14 Table not found 'scratch' }
  - ls: /warehouse/tablespace/managed/hive/shop.db
  - { sql: CREATE TEMPORARY TABLE scratch (id INT), error: Temporary table shop.scratch already exists }
  - sql: CREATE TEMPORARY TABLE orders (hidden STRING)
  - sql: DESCRIBE orders
  - sql: DROP TABLE orders
  - sql: DESCRIBE orders
  - sql: ALTER TABLE scratch ADD COLUMNS (item STRING)
  - sql: ALTER TABLE scratch RENAME TO pad
  - sql: DESCRIBE pad
  - sql: TRUNCATE TABLE pad
  - { sql: CREATE VIEW over_pad AS SELECT * FROM pad, error: View definition references temporary table }
  - sql: CREATE TEMPORARY TABLE parts (id INT) PARTITIONED BY (day STRING)
    error: Partition columns are not supported on temporary tables
  - sql: CREATE TEMPORARY EXTERNAL TABLE peek (line STRING) LOCATION '/data/peek'
  - sql: SHOW CREATE TABLE peek
  - sql: DROP TABLE peek
  - ls: /data
