name: DESCRIBE of a table, a partition and a column
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE orders (id INT COMMENT 'the key', buyer STRUCT<name:STRING,age:INT>, tags ARRAY<STRING>) COMMENT 'all orders'
  - sql: CREATE EXTERNAL TABLE logs (line STRING) PARTITIONED BY (day STRING COMMENT 'when', hour INT) CLUSTERED BY (line) SORTED BY (line) INTO 2 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '/data/logs'
  - sql: ALTER TABLE logs ADD PARTITION (day='mon', hour=1)
  - sql: DESCRIBE orders
  - sql: DESC shop.logs
  - sql: DESCRIBE FORMATTED orders
  - sql: DESCRIBE FORMATTED logs
  - sql: DESCRIBE EXTENDED orders
    note: &hash "Differs: Hive prints properties in the order of a hash table, and hivesim sorts them."
  - sql: DESCRIBE EXTENDED logs
    note: *hash
  - sql: DESCRIBE logs PARTITION (day='mon', hour=1)
  - sql: DESCRIBE FORMATTED logs PARTITION (day='mon', hour=1)
  - sql: DESCRIBE EXTENDED logs PARTITION (day='mon', hour=1)
    note: *hash
  - sql: DESCRIBE orders id
  - sql: DESCRIBE orders buyer
  - sql: DESCRIBE orders tags
  - sql: DESCRIBE shop.orders buyer.name
    note: "Differs: hivesim refuses this form by name."
  - { sql: DESCRIBE logs day, error: "cannot find field day from [0:line]" }
  - sql: DESCRIBE FORMATTED orders id
  - sql: SHOW COLUMNS FROM orders
  - sql: SHOW COLUMNS IN logs IN shop
  - sql: SHOW COLUMNS FROM orders LIKE 't*|b*'
  - sql: SHOW TBLPROPERTIES orders
  - sql: SHOW TBLPROPERTIES logs
  - sql: SHOW TBLPROPERTIES orders ('comment')
  - sql: SHOW TBLPROPERTIES shop.orders ('absent')
  - sql: SHOW TABLES
  - sql: SHOW TABLES IN shop 'ord*'
  - sql: SHOW TABLES FROM shop LIKE 'LOGS|x'
  - sql: SHOW TABLES LIKE 'ord%'
  - sql: SHOW TABLE EXTENDED LIKE 'orders'
  - sql: SHOW TABLE EXTENDED IN shop LIKE 'logs' PARTITION (day='mon', hour=1)
  - sql: SHOW TABLE EXTENDED LIKE 'none*'
  - sql: CREATE TABLE sales (amount DECIMAL(8,2), code VARCHAR(3)) PARTITIONED BY (day DATE)
  - sql: SHOW TABLE EXTENDED LIKE 'sales'
  - sql: DESCRIBE FORMATTED sales
