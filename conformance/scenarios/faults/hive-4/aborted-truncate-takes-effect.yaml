name: A TRUNCATE that was aborted empties the table once its transaction is forgotten
covers: [aborted-truncate-takes-effect]
ignores: all
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - { sql: TRUNCATE TABLE shop.orders, as: nightly, hold: txn.commit }
  - sql: ABORT TRANSACTIONS ${nightly.txn}
  - kill: nightly
  - sql: SELECT * FROM shop.orders
  - note: An aborted transaction without a component leaves TXNS.
    advance: 10m
  - metastore: SELECT count(*) AS ABORTED FROM TXNS WHERE TXN_STATE = 'a'
  - note: Nobody has written since the last query, so this should give the row again.
    sql: SELECT * FROM shop.orders
