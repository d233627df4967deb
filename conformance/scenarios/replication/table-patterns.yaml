name: A policy's patterns choose its tables, through renames and a change of pattern
covers: [A5, TestTableLevelReplicationScenarios.testBasicBootstrapWithIncludeAndExcludeList]
vars: { hive: 4.0.1 }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - { policy: dr, database: shop, tables: "sales_.*", exclude: ".*_tmp", retries: 0 }
  - sql: CREATE TABLE sales_a (id INT)
  - sql: CREATE TABLE sales_tmp (id INT)
  - sql: CREATE TABLE stock (id INT)
  - sql: CREATE TABLE staff (id INT)
  - sql: INSERT INTO stock VALUES (1)
  - replicate: dr
  - { sql: SHOW TABLES IN shop, on: replica }
  - sql: ALTER TABLE stock RENAME TO sales_b
  - sql: ALTER TABLE sales_a RENAME TO retired
  - replicate: dr
  - { sql: SHOW TABLES IN shop, on: replica }
  - { sql: SELECT * FROM shop.sales_b, on: replica }
  - { policy: dr, tables: "staff|retired" }
  - replicate: dr
  - { sql: SHOW TABLES IN shop, on: replica }
  - runs: dr
