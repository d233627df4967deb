name: Partitions move by EXPORT and IMPORT, or by EXCHANGE
about: Hive 3.1.3 fails on an IMPORT of a partition with a LOCATION, with a NullPointerException.
vars: { hive: 4.0.1 }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE EXTERNAL TABLE days (id INT) PARTITIONED BY (wk INT) LOCATION '/data/days'
  - sql: INSERT INTO days VALUES (5, 1), (6, 2)
  - sql: EXPORT TABLE days TO '/data/all'
  - ls: /data/all
  - ls: /data/all/wk=1
  - sql: EXPORT TABLE days PARTITION (wk = 2) TO '/data/one'
  - ls: /data/one
  - sql: IMPORT EXTERNAL TABLE in_place FROM '/data/all'
  - sql: SELECT id, wk, INPUT__FILE__NAME FROM in_place
  - sql: IMPORT EXTERNAL TABLE moved PARTITION (wk = 1) FROM '/data/all' LOCATION '/data/moved'
  - sql: SELECT id, wk, INPUT__FILE__NAME FROM moved
  - { sql: IMPORT EXTERNAL TABLE moved FROM '/data/all', error: Partition already exists }
  - sql: CREATE EXTERNAL TABLE archive (id INT) PARTITIONED BY (wk INT) LOCATION '/data/archive'
  - sql: ALTER TABLE archive EXCHANGE PARTITION (wk = 1) WITH TABLE days
  - sql: SELECT id, wk, INPUT__FILE__NAME FROM archive
  - sql: SHOW PARTITIONS days
  - ls: /data/days
