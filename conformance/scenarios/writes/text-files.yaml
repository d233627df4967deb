name: A text table's files hold Hive's own bytes
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - note: With it, Hive 3.1.3 fails the insert into a partition whose values it must normalise.
    sql: SET hive.stats.column.autogather=false
  - sql: >-
      CREATE EXTERNAL TABLE scalars (b BOOLEAN, f FLOAT, x DOUBLE, p DECIMAL(6,2), d DATE, t TIMESTAMP, c CHAR(4), v VARCHAR(3), y BINARY)
      ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '/data/scalars'
  - sql: >-
      INSERT INTO scalars VALUES (true, 0.1, 1e21, 1.5, '2020-02-29', '2020-01-02 03:04:05.120', 'ab', 'abcdef', 'tea'),
      (false, 3, 0.00001, 123456, 'never', '2020-01-02', 'abcdef', '', NULL)
  - cat: /data/scalars/000000_0
  - sql: SELECT b, f, x, p, d, t, c, v FROM scalars
  - sql: CREATE EXTERNAL TABLE nested (a ARRAY<ARRAY<INT>>, m MAP<STRING,ARRAY<STRING>>, s STRUCT<n:INT,w:STRING>) LOCATION '/data/nested'
  - sql: INSERT INTO nested SELECT array(array(1, 2), array(3, NULL)), map('k', array('x', 'y')), named_struct('n', CAST(NULL AS INT), 'w', '')
  - cat: /data/nested/000000_0
  - sql: SELECT * FROM nested
  - sql: >-
      CREATE EXTERNAL TABLE escaped (a STRING, b STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\'
      NULL DEFINED AS 'nil' LOCATION '/data/escaped'
  - sql: INSERT INTO escaped VALUES ('x,y', NULL), ('back\\slash', 'nil')
  - cat: /data/escaped/000000_0
  - sql: SELECT * FROM escaped
  - sql: CREATE EXTERNAL TABLE bare (a STRING, b STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/data/bare'
  - note: Without an escape, a delimiter or a line end in a value splits it.
    sql: INSERT INTO bare VALUES ('x,y', 'z'), ('one\ntwo', 'three')
  - sql: SELECT * FROM bare
  - sql: ALTER TABLE bare ADD COLUMNS (c INT)
  - sql: ALTER TABLE bare SET TBLPROPERTIES ('skip.header.line.count'='1')
  - sql: SELECT * FROM bare
  - sql: CREATE EXTERNAL TABLE misread (b INT, f INT, x INT, p INT, d TIMESTAMP, t DATE) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '/data/scalars'
  - note: "Differs: HDP reads a bare date in a file as a timestamp, and 3.1.3 does not."
    sql: SELECT * FROM misread
  - sql: CREATE EXTERNAL TABLE keyed (id INT) PARTITIONED BY (n INT, d DATE, p DECIMAL(4,2)) LOCATION '/data/keyed'
  - sql: INSERT INTO keyed PARTITION (n = '08', d = '2020-03-01', p = 2.50) VALUES (1)
  - sql: INSERT INTO keyed VALUES (2, 9, NULL, CAST(10 AS DECIMAL(4,2)))
  - sql: SHOW PARTITIONS keyed
  - sql: INSERT INTO keyed VALUES (3, '007', '2020-02-29', 1.5), (4, 'x', NULL, 3)
  - sql: SHOW PARTITIONS keyed
  - sql: SELECT * FROM keyed
