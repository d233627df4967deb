name: Hive 4 keeps a constraint when a column is added, and drops it when its own column changes
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT, CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE)
  - sql: ALTER TABLE shop.orders ADD COLUMNS (item STRING)
  - metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS
  - sql: ALTER TABLE shop.orders CHANGE id id INT COMMENT 'the key'
  - note: "Differs: Hive 4 drops the constraints of a column that changes: the departure changed-column-loses-constraints."
    metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS
