name: A TRUNCATE leaves statistics stale beside a later write, even if an earlier one touched them last
clusters: { source: { version: hive-4.0 } }
steps:
  - sql: CREATE TABLE orders (id INT)
  - { sql: INSERT INTO orders VALUES (1), as: earlier, hold: write.log }
  - { sql: TRUNCATE TABLE orders, as: truncate, hold: truncate.log }
  - sql: INSERT INTO orders VALUES (2)
  - continue: earlier
  - continue: truncate
  - { sql: SELECT * FROM orders, rows: [2] }
  - { sql: SELECT count(*) FROM orders, rows: [1] }
