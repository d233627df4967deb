name: A bootstrap may copy an insert that committed after a later TRUNCATE, and the next load hides it
clusters: { source: { version: hive-4.0 }, replica: { version: hive-4.0 } }
steps:
  - sql: CREATE DATABASE shop; CREATE TABLE shop.orders (id INT)
  - { sql: INSERT INTO shop.orders VALUES (1), as: insert, hold: write.log }
  - { policy: dr, database: shop }
  - { replicate: dr, as: run, hold: load.event }
  - sql: TRUNCATE TABLE shop.orders
  - continue: insert
  - advance: 5m
  - { sql: SELECT * FROM shop.orders, on: replica, rows: [1] }
  - continue: run
  - { sql: SELECT * FROM shop.orders, on: replica, rows: [] }
