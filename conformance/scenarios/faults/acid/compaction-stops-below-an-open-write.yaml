name: A compaction takes only what lies below the lowest open write
vars:
  hive: 3.1.3 hive-4.0
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
  queue: SELECT CQ_TABLE, CQ_STATE, CQ_TYPE FROM COMPACTION_QUEUE
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: INSERT INTO shop.orders VALUES (2)
  - { sql: INSERT INTO shop.orders VALUES (3), as: etl, hold: txn.commit }
  - sql: INSERT INTO shop.orders VALUES (4)
  - sql: ALTER TABLE shop.orders COMPACT 'minor'
  - advance: 1m
  - note: "Differs: Hive removes a statement's staging directory after its commit, and hivesim before: the departure staging-outlives-commit."
    ls: ${orders}
  - metastore: ${queue}
  - continue: etl
  - advance: 1m
  - ls: ${orders}
  - sql: SELECT * FROM shop.orders
