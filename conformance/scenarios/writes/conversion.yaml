name: A table that becomes transactional keeps its files, and their rows get ROW__IDs
vars: { t: /warehouse/tablespace/managed/hive/shop.db/orders }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE EXTERNAL TABLE orders (id INT, item STRING) STORED AS ORC LOCATION '${t}'
  - sql: INSERT INTO orders VALUES (1, 'tea'), (2, 'jam')
  - sql: INSERT INTO orders VALUES (3, 'rye')
  - sql: ALTER TABLE orders SET TBLPROPERTIES ('EXTERNAL'='FALSE', 'transactional'='true')
  - sql: SHOW TBLPROPERTIES orders('transactional_properties')
  - ls: ${t}
  - sql: SELECT ROW__ID, id, INPUT__FILE__NAME FROM orders
  - metastore: SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop'
  - sql: UPDATE orders SET item = 'oat' WHERE id = 3
  - ls: ${t}
  - sql: SELECT ROW__ID, id, item FROM orders
  - sql: ALTER TABLE orders COMPACT 'major' AND WAIT
  - ls: ${t}
  - sql: SELECT ROW__ID, id, item, INPUT__FILE__NAME FROM orders
  - sql: CREATE EXTERNAL TABLE clicks (id INT) LOCATION '/data/clicks'
  - sql: INSERT INTO clicks VALUES (1)
  - { sql: "ALTER TABLE clicks SET TBLPROPERTIES ('EXTERNAL'='FALSE', 'transactional'='true')", error: ACID compliant format }
  - sql: ALTER TABLE clicks SET TBLPROPERTIES ('EXTERNAL'='FALSE', 'transactional'='true', 'transactional_properties'='insert_only')
  - sql: INSERT INTO clicks VALUES (2)
  - note: "Differs: HDP has hive.mm.allow.originals on, and so leaves the files that 3.1.3 moves into a first delta."
    ls: /data/clicks
  - sql: SELECT * FROM clicks
