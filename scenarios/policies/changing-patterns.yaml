name: A change of patterns bootstraps the tables that come in and drops those that go out
about: Hive stores no policy, so the next dump has to name the old patterns with REPLACE.
covers: [A5]
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      CREATE TABLE sales.orders_tmp (id INT);
      CREATE TABLE sales.refunds (id INT);
      INSERT INTO sales.refunds VALUES (7);
  - { policy: dr, database: sales, tables: orders.* }
  - replicate: dr
  - { sql: SHOW TABLES IN sales, on: replica, rows: [orders, orders_tmp] }
  - note: From now on, everything but the scratch tables.
    policy: dr
    tables: null
    exclude: .*_tmp
  - replicate: dr
  - { sql: SHOW TABLES IN sales, on: replica, rows: [orders, refunds] }
  - ask: This row is older than the policy, and no new event tells of it. Has it arrived?
    sql: SELECT * FROM sales.refunds
    on: replica
    rows: [7]
  - sql: INSERT INTO sales.refunds VALUES (8)
  - replicate: dr
  - { sql: SELECT * FROM sales.refunds, on: replica, rows: [7, 8] }
