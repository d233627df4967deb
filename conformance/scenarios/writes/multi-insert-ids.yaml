name: The statement ids of a multi-insert, and column statistics of an empty partition
vars:
  hive: 3.1.3 hive-4.0
  db: /warehouse/tablespace/managed/hive/shop.db
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.a (id INT) PARTITIONED BY (wk INT)
  - sql: CREATE TABLE shop.b (id INT)
  - sql: CREATE EXTERNAL TABLE shop.c (id INT)
  - sql: FROM (SELECT 1 AS n) one INSERT INTO shop.c SELECT 1 INSERT INTO shop.b SELECT 2 INSERT INTO shop.a PARTITION (wk=1) SELECT 3
  - ls: ${db}/a/wk=1
  - ls: ${db}/b
  - sql: ALTER TABLE shop.a ADD PARTITION (wk=2)
  - sql: ANALYZE TABLE shop.a PARTITION (wk) COMPUTE STATISTICS FOR COLUMNS
  - metastore: SELECT PARTITION_NAME, COLUMN_NAME FROM PART_COL_STATS
