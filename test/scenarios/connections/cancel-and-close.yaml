name: Cancelling and closing roll back, and each connection keeps its own state
steps:
  - sql: CREATE DATABASE sales; CREATE TABLE sales.orders (id INT)
  - { sql: USE sales; CREATE TEMPORARY TABLE scratch (id INT), connection: etl }
  - { sql: SELECT current_database(), rows: [default] }
  - { sql: SHOW TABLES, connection: etl, rows: [orders, scratch] }
  - { sql: INSERT INTO orders VALUES (1), connection: etl, as: insert, hold: txn.commit }
  - { sql: DROP TABLE sales.orders, as: drop }
  - { status: drop, rows: [waiting] }
  - cancel: drop
  - { continue: drop, error: 1000 }
  - close: etl
  - { status: insert, rows: [failed] }
  - { metastore: SELECT count(*) FROM HIVE_LOCKS, rows: [0] }
  - { sql: SELECT * FROM sales.orders, rows: [] }
  - { sql: SHOW TABLES IN sales, connection: etl, rows: [orders] }
