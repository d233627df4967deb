name: Incremental runs carry every kind of write to a full ACID table
covers: [A5]
vars: { hive: 4.0.1, db: /warehouse/tablespace/managed/hive/shop.db }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - { policy: dr, database: shop, retries: 0 }
  - sql: CREATE TABLE orders (id INT, item STRING)
  - sql: INSERT INTO orders VALUES (1, 'tea'), (2, 'jam')
  - replicate: dr
  - { sql: "SELECT ROW__ID, id, item FROM shop.orders", on: replica }
  - sql: UPDATE orders SET item = 'oat' WHERE id = 2
  - sql: DELETE FROM orders WHERE id = 1
  - { sql: "INSERT INTO orders SELECT 9, 'bad' WHERE assert_true(rand() > 2) IS NULL", error: true }
  - sql: INSERT INTO orders VALUES (3, 'rye')
  - { sql: SELECT * FROM shop.orders, on: replica }
  - replicate: dr
  - { sql: "SELECT ROW__ID, id, item FROM shop.orders", on: replica }
  - note: "Differs: Hive 4's load of a table makes an empty delta for write id 0, and HDP's does not."
    ls: "${db}/orders"
    on: replica
  - { ls: "${db}/orders/delta_0000005_0000005_0000", on: replica }
  - { metastore: "SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop'", on: replica }
  - note: "Differs: Hive 4 keeps committed transactions in TXNS for a while, and HDP deletes them."
    metastore: SELECT T2W_WRITEID, TXN_STATE FROM TXN_TO_WRITE_ID JOIN TXNS ON TXN_ID = T2W_TXNID WHERE T2W_DATABASE = 'shop'
    on: replica
  - sql: INSERT OVERWRITE TABLE orders VALUES (4, 'fig')
  - sql: CREATE TABLE copy AS SELECT * FROM orders
  - replicate: dr
  - { sql: "SELECT id, item, INPUT__FILE__NAME FROM shop.orders", on: replica }
  - { sql: "SELECT id, item, INPUT__FILE__NAME FROM shop.copy", on: replica }
  - { sql: SELECT count(*) FROM shop.copy, on: replica }
  - sql: TRUNCATE TABLE orders
  - sql: ALTER TABLE copy RENAME TO kept
  - sql: ALTER TABLE kept ADD COLUMNS (price INT)
  - replicate: dr
  - { sql: SELECT * FROM shop.orders, on: replica }
  - { sql: SELECT * FROM shop.kept, on: replica }
  - { ls: "${db}", on: replica }
  - sql: DROP TABLE orders
  - replicate: dr
  - { sql: SHOW TABLES IN shop, on: replica }
  - diff: shop
  - runs: dr
