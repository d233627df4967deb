name: A query reads no rows while a TRUNCATE has yet to commit
covers: [open-base-is-read]
ignores: all
vars:
  hive: hive-4.0
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - { sql: TRUNCATE TABLE shop.orders, as: nightly, hold: txn.commit }
  - ls: ${orders}
  - note: The TRUNCATE may still fail, so this should give the row.
    sql: SELECT * FROM shop.orders
  - continue: nightly
