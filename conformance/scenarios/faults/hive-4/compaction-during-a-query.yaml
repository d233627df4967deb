name: A table's first major compaction does not disturb a query that is older than one of its writes
ignores: all
vars:
  hive: hive-4.0
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - { sql: SELECT sum(id) AS total FROM shop.orders, as: reader, hold: query.read }
  - sql: INSERT INTO shop.orders VALUES (2)
  - sql: ALTER TABLE shop.orders COMPACT 'major' AND WAIT
  - ls: ${orders}
  - { note: The base's suffix names a transaction that the query cannot see., continue: reader }
