name: An aborted INSERT that read its own table surfaces
covers: [self-insert-records-no-component]
ignores: all
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - { sql: INSERT INTO shop.orders SELECT id + 1 FROM shop.orders, as: etl, hold: txn.commit }
  - metastore: SELECT TC_TABLE, TC_WRITEID FROM TXN_COMPONENTS
  - sql: ABORT TRANSACTIONS ${etl.txn}
  - kill: etl
  - sql: SELECT * FROM shop.orders
  - advance: 10m
  - note: Nobody has written since the last query, so this should give the same.
    sql: SELECT * FROM shop.orders
