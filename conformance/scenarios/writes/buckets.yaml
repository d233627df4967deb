name: Rows go to the bucket that their table's hash gives
vars: { hive: "3.1.3 4.0.1", db: /warehouse/tablespace/managed/hive/shop.db }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE murmur (id INT, item STRING) CLUSTERED BY (id) INTO 4 BUCKETS
  - sql: INSERT INTO murmur VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd'), (-5, 'e'), (1000000, 'f'), (NULL, 'g')
  - ls: ${db}/murmur/delta_0000001_0000001_0000
  - sql: SELECT id, ROW__ID.bucketid, INPUT__FILE__NAME FROM murmur
  - sql: UPDATE murmur SET item = 'z' WHERE id = 3
  - ls: ${db}/murmur/delta_0000002_0000002_0000
  - ls: ${db}/murmur/delete_delta_0000002_0000002_0000
  - sql: SELECT ROW__ID FROM murmur WHERE id = 3
  - sql: INSERT INTO murmur VALUES (1, 'alone')
  - ls: ${db}/murmur/delta_0000003_0000003_0000
  - sql: CREATE TABLE java (id INT, item STRING) CLUSTERED BY (item) INTO 3 BUCKETS TBLPROPERTIES ('bucketing_version'='1')
  - note: "Differs on 4.0.1: Hive 4 gives the key too, and HDP only the value."
    sql: SHOW TBLPROPERTIES java('bucketing_version')
  - sql: INSERT INTO java VALUES (1, 'tea'), (2, 'jam'), (3, 'rye'), (4, 'smørbrød'), (5, ''), (6, 'a longer name')
  - note: &ignored "Differs on 3.1.3: Apache 3.1.3's inserts ignore bucketing version 1. HDP has the fix, HIVE-22429."
    sql: SELECT id, ROW__ID.bucketid FROM java
  - sql: CREATE TABLE texts (item STRING) CLUSTERED BY (item) INTO 5 BUCKETS STORED AS TEXTFILE
  - sql: INSERT INTO texts VALUES ('tea'), ('jam'), ('rye'), ('smørbrød'), (''), ('a longer name')
  - note: &empty "Differs: MapReduce writes a file for an empty bucket, and Tez does not."
    ls: ${db}/texts/delta_0000001_0000001_0000
  - sql: SELECT item, INPUT__FILE__NAME FROM texts
  - sql: >-
      CREATE EXTERNAL TABLE mixed (n BIGINT, d DATE, p DECIMAL(6,2), b BOOLEAN, x DOUBLE)
      CLUSTERED BY (n, d, p, b, x) INTO 7 BUCKETS LOCATION '/data/mixed'
  - sql: >-
      INSERT INTO mixed VALUES (1, '2020-01-01', 1.50, true, 0.5), (5000000000, '1969-12-31', -20, false, -1e10),
      (3, NULL, 0, NULL, 0), (4, '2024-02-29', 9999.99, true, NULL)
  - note: *empty
    ls: /data/mixed
  - sql: SELECT n, INPUT__FILE__NAME FROM mixed
  - sql: >-
      CREATE EXTERNAL TABLE old_mixed (n BIGINT, d DATE, p DECIMAL(6,2), b BOOLEAN, x DOUBLE)
      CLUSTERED BY (n, d, p, b, x) INTO 7 BUCKETS LOCATION '/data/old_mixed' TBLPROPERTIES ('bucketing_version'='1')
  - sql: >-
      INSERT INTO old_mixed VALUES (1, '2020-01-01', 1.50, true, 0.5), (5000000000, '1969-12-31', -20, false, -1e10),
      (3, NULL, 0, NULL, 0), (4, '2024-02-29', 9999.99, true, NULL)
  - note: *ignored
    sql: SELECT n, INPUT__FILE__NAME FROM old_mixed
