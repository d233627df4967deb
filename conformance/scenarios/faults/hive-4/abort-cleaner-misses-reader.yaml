name: The cleaner of aborted writes deletes deltas that a running query needs
covers: [abort-cleaner-misses-reader]
ignores: all
vars:
  hive: hive-4.0
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: INSERT INTO shop.orders VALUES (2)
  - { sql: INSERT INTO shop.orders VALUES (3), fault: { at: write.move, kind: error }, error: Injected error }
  - advance: 11h50m
  - { sql: SELECT sum(id) AS total FROM shop.orders, as: reader, hold: query.read }
  - sql: ALTER TABLE shop.orders COMPACT 'major' AND WAIT
  - ls: ${orders}
  - note: The aborted write turns twelve hours old.
    advance: 20m
  - ls: ${orders}
  - { note: The query should give 3., continue: reader }
