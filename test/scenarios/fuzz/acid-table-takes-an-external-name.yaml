name: An external bootstrap leaves out an ACID table that took an external table's name
about: That dump has no snapshot, so it would copy the files of a write that never commits.
steps:
  - sql: |
      CREATE DATABASE shop;
      CREATE EXTERNAL TABLE shop.orders (id INT);
  - { policy: dr, database: shop }
  - replicate: dr
  - { policy: dr, external-tables: true }
  - { replicate: dr, as: run, hold: dump.table }
  - sql: |
      DROP TABLE shop.orders;
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - { sql: INSERT INTO shop.orders VALUES (2), fault: txn.commit, error: crashed }
  - continue: run
  - { sql: SHOW TABLES IN shop, on: replica, rows: [] }
  - sql: INSERT INTO shop.orders VALUES (3)
  - replicate: dr
  - { sql: SELECT id FROM shop.orders, on: replica, rows: [1, 3] }
