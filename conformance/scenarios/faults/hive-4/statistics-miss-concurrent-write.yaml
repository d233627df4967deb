name: A count misses a write that was open during two ANALYZE runs
covers: [statistics-miss-concurrent-write]
ignores: all
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - { sql: INSERT INTO shop.orders VALUES (1), as: etl, hold: txn.commit }
  - sql: ANALYZE TABLE shop.orders COMPUTE STATISTICS
  - note: For the second run, the statistics' last writer is the first run.
    sql: ANALYZE TABLE shop.orders COMPUTE STATISTICS
  - continue: etl
  - sql: SELECT * FROM shop.orders
  - { note: This should count that row., sql: SELECT count(*) AS total FROM shop.orders }
