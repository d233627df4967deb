name: An insert-only table lacks the rows of its original files, and a compaction deletes them
covers: [insert-only-originals-ignored]
ignores: all
vars:
  hive: hive-4.0
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT) STORED AS TEXTFILE
  - sql: CREATE EXTERNAL TABLE shop.plain (id INT) STORED AS TEXTFILE LOCATION '/data/plain'
  - sql: INSERT INTO shop.plain VALUES (1)
  - note: A table that HDP converted in place has its older files here, outside every delta.
    sql: dfs -cp /data/plain/000000_0 ${orders}/000000_0
  - sql: INSERT INTO shop.orders VALUES (2)
  - sql: INSERT INTO shop.orders VALUES (3)
  - sql: SELECT * FROM shop.orders
  - sql: SET hive.mm.allow.originals=true
  - sql: SELECT * FROM shop.orders
  - sql: SET hive.mm.allow.originals=false
  - sql: ALTER TABLE shop.orders COMPACT 'major' AND WAIT
  - advance: 1m
  - ls: ${orders}
  - sql: SET hive.mm.allow.originals=true
  - sql: SELECT * FROM shop.orders
