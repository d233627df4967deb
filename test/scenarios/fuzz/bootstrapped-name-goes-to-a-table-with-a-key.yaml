name: A table that takes a name during the dump arrives under _bootstrap, which holds no constraints
steps:
  - sql: CREATE DATABASE shop
  - { policy: dr, database: shop, exclude: t, external-tables: true }
  - replicate: dr
  - sql: CREATE TABLE shop.t (id INT)
  - { policy: dr, exclude: null }
  - { replicate: dr, as: run, hold: dump.table }
  - sql: DROP TABLE shop.t; CREATE EXTERNAL TABLE shop.t (id INT, PRIMARY KEY (id) DISABLE NOVALIDATE)
  - continue: run
  - replicate: dr
  - { diff: shop, rows: [] }
