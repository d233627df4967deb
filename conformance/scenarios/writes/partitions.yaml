name: Writes to static and dynamic partitions share the table's write ids
covers: [A1]
vars: { t: /warehouse/tablespace/managed/hive/shop.db/sales }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE sales (id INT, item STRING) PARTITIONED BY (land STRING, wk INT)
  - sql: INSERT INTO sales PARTITION (land = 'no', wk = 1) VALUES (1, 'tea')
  - sql: INSERT INTO sales PARTITION (land = 'no', wk) VALUES (2, 'jam', 1), (3, 'rye', 2)
  - sql: INSERT INTO sales VALUES (4, 'oat', 'a/b:c d', 3), (5, 'fig', NULL, NULL), (6, 'nut', '', 4)
  - sql: SHOW PARTITIONS sales
  - ls: ${t}
  - ls: ${t}/land=no
  - ls: ${t}/land=no/wk=1
  - ls: ${t}/land=no/wk=2
  - sql: SELECT * FROM sales
  - sql: UPDATE sales SET item = upper(item) WHERE land = 'no' AND id > 1
  - ls: ${t}/land=no/wk=1
  - ls: ${t}/land=no/wk=2
  - sql: SELECT ROW__ID, id, item FROM sales WHERE land = 'no'
  - metastore: SELECT CTC_WRITEID, CTC_PARTITION FROM COMPLETED_TXN_COMPONENTS WHERE CTC_DATABASE = 'shop'
  - note: A dynamic overwrite replaces only the partitions that it has rows for.
    sql: INSERT OVERWRITE TABLE sales PARTITION (land, wk) VALUES (7, 'pea', 'no', 2), (8, 'cod', 'se', 1)
  - ls: ${t}/land=no/wk=2
  - ls: ${t}/land=se/wk=1
  - sql: SELECT * FROM sales
  - note: A static partition is made even for no rows.
    sql: INSERT INTO sales PARTITION (land = 'fi', wk = 1) SELECT id, item FROM sales WHERE id = 99
  - note: "Differs: With a PARTITION clause Hive asks its backend for no order, and hivesim chooses to sort."
    sql: SHOW PARTITIONS sales PARTITION (wk = 1)
  - ls: ${t}/land=fi/wk=1
  - sql: ALTER TABLE sales PARTITION (land = 'se', wk = 1) RENAME TO PARTITION (land = 'dk', wk = 5)
  - ls: ${t}/land=dk/wk=5
  - ls: ${t}
  - sql: TRUNCATE TABLE sales PARTITION (land = 'no')
  - ls: ${t}/land=no/wk=1
  - sql: SELECT * FROM sales
  - sql: ALTER TABLE sales DROP PARTITION (land = 'no')
  - ls: ${t}
  - sql: SHOW PARTITIONS sales
