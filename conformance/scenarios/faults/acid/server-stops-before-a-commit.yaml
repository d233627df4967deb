name: A transaction outlives its server, with its locks, until it times out
vars:
  hive: 3.1.3 hive-4.0
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
  open: SELECT count(*) AS STILL_OPEN FROM TXNS WHERE TXN_STATE = 'o'
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - { sql: INSERT INTO shop.orders VALUES (1), as: etl, hold: txn.commit }
  - stop: source
  - start: source
  - metastore: SELECT TXN_STATE FROM TXNS WHERE TXN_ID = ${etl.txn}
  - note: "Differs on 3.1.3: Hive 3 locks `_dummy_table` for an INSERT of VALUES, and hivesim does not: the departure values-lock-a-dummy-table."
    metastore: SELECT HL_TABLE, HL_LOCK_STATE, HL_LOCK_TYPE FROM HIVE_LOCKS
  - note: "Differs: Hive removes a statement's staging directory after its commit, and hivesim before: the departure staging-outlives-commit."
    ls: ${orders}
  - sql: SELECT * FROM shop.orders
  - advance: 10m
  - metastore: ${open}
  - metastore: SELECT HL_TABLE, HL_LOCK_STATE, HL_LOCK_TYPE FROM HIVE_LOCKS
