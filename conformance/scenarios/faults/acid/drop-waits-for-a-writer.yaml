name: DROP TABLE waits for a dead writer's lock until the reaper frees it
vars:
  hive: 3.1.3 hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - { sql: INSERT INTO shop.orders VALUES (1), fault: txn.commit, error: true }
  - { sql: DROP TABLE shop.orders, as: dropper }
  - status: dropper
  - note: "Differs on 3.1.3: Hive 3 locks `_dummy_table` for an INSERT of VALUES, and hivesim does not: the departure values-lock-a-dummy-table."
    metastore: SELECT HL_TABLE, HL_LOCK_STATE, HL_LOCK_TYPE FROM HIVE_LOCKS
  - continue: dropper
  - sql: SHOW TABLES IN shop
