name: Text that is no date, time or number, in files, in casts and as a partition's value
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE EXTERNAL TABLE raw (text STRING) LOCATION '/data/days'
  - sql: >-
      INSERT INTO raw VALUES ('2020-02-29'), ('2021-02-29'), ('2020-13-01'), ('2020-00-10'), ('2020-1-2'), ('20-1-2'), ('12020-01-02'),
      ('2020-01-02x'), ('2020-01-020'), ('2020-01-02 03:04:05.6'), ('2020-02-30 03:04:05'), ('2020-01-02 24:00:00'), ('2020-01-02 03:61:05'),
      ('2020-01-02 03:04'), ('2020-01-02T03:04'), ('2020-01-02T03:04:05Z'), ('2020-01-02 03:04:05 UTC'), ('2020-01-02 03:04:05.1234567891'),
      (' 2020-01-02 '), ('+2020-01-02'), ('2020-01-02 3:4:5'), ('2020-01-02 03:04:05+01:00')
  - sql: CREATE EXTERNAL TABLE days (day DATE) LOCATION '/data/days'
  - sql: CREATE EXTERNAL TABLE moments (moment TIMESTAMP) LOCATION '/data/days'
  - sql: SELECT * FROM days
  - sql: SELECT * FROM moments
  - sql: SELECT text, CAST(text AS DATE) AS day FROM raw
  - sql: SELECT text, CAST(text AS TIMESTAMP) AS moment FROM raw
  - sql: CREATE EXTERNAL TABLE keyed (id INT) PARTITIONED BY (day DATE) LOCATION '/data/keyed'
  - { sql: "ALTER TABLE keyed ADD PARTITION (day='2021-02-29')", error: cannot be converted to type date }
  - sql: ALTER TABLE keyed ADD PARTITION (day='2021-2-3')
  - { sql: "INSERT INTO keyed PARTITION (day='2021-04-31') VALUES (1)", error: cannot be converted to type date }
  - sql: INSERT INTO keyed VALUES (2, '2021-06-31')
  - sql: SHOW PARTITIONS keyed
  - sql: SELECT * FROM keyed
  - sql: CREATE EXTERNAL TABLE numbered (id INT) PARTITIONED BY (n INT) LOCATION '/data/numbered'
  - sql: INSERT INTO numbered VALUES (1, '007'), (2, 'x')
  - sql: SHOW PARTITIONS numbered
  - sql: CREATE TABLE retyped (day STRING)
  - sql: INSERT INTO retyped VALUES ('2021-02-30'), ('2021-02-03')
  - sql: SET hive.metastore.disallow.incompatible.col.type.changes=false
  - sql: ALTER TABLE retyped CHANGE day day DATE
  - sql: SELECT * FROM retyped
