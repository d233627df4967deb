name: ANALYZE with NOSCAN vouches for an old row count
covers: [noscan-trusts-old-count]
ignores: all
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT) STORED AS TEXTFILE
  - sql: CREATE EXTERNAL TABLE shop.landing (id INT) STORED AS TEXTFILE LOCATION '/data/landing'
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: INSERT INTO shop.landing VALUES (2), (3)
  - sql: LOAD DATA INPATH '/data/landing' INTO TABLE shop.orders
  - sql: ANALYZE TABLE shop.orders COMPUTE STATISTICS NOSCAN
  - sql: SELECT * FROM shop.orders
  - { note: This should count those three rows., sql: SELECT count(*) AS total FROM shop.orders }
