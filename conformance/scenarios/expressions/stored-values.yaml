name: Values stored in typed columns, and expressions over them
steps:
  - sql: CREATE DATABASE lab
  - sql: CREATE TABLE lab.orc (ti TINYINT, i INT, bi BIGINT, f FLOAT, d DOUBLE, de DECIMAL(10,2), s STRING, vc VARCHAR(3), c CHAR(3), b BOOLEAN, dt DATE, ts TIMESTAMP, bin BINARY) STORED AS ORC
  - sql: INSERT INTO lab.orc VALUES (1, 7, 9007199254740993, 0.1, 1e7, 1.5, '12', 'abcdef', 'a', true, '2024-02-29', '2024-02-29 10:11:12.5', 'hi'), (-128, -2147483647, -1, 1.5, 0.25, 0.105, ' x ', 'é', 'abcd', false, '1970-01-01', '1999-12-31 23:59:59', ''), (NULL, NULL, NULL, NULL, NULL, 123456789.5, NULL, NULL, NULL, NULL, 'x', 'x', NULL)
  - sql: SELECT * FROM lab.orc
  - sql: SELECT ti + ti, i * i, bi + 1, f + f, f * 2, f + d, i / 2, i DIV 2, -ti, abs(ti), i % 4 FROM lab.orc
  - sql: SELECT de + 1, de * 2, de / 3, de % 1, de + i, de * de, de / de, de + bi, de + ti, -de, de + 0.001, de * 1.0, de + d FROM lab.orc
  - sql: SELECT round(de), round(de, 1), round(de, 4), round(de, -1), floor(de), ceil(de), abs(de), sign(de), pmod(de, 1), round(f, 1), round(i, -1) FROM lab.orc
  - sql: SELECT array(de), CAST(de AS DECIMAL(5,3)), CAST(de AS INT), CAST(de AS DOUBLE) FROM lab.orc
  - sql: SELECT CAST(f AS DOUBLE), CAST(f AS STRING), CAST(f AS DECIMAL(12,10)), CAST(s AS INT), CAST(b AS STRING), CAST(ts AS BIGINT), CAST(dt AS TIMESTAMP), CAST(bin AS STRING), CAST(i AS TIMESTAMP) FROM lab.orc
  - sql: SELECT f = 0.1, f = 0.1D, f = '0.1', bi = '9007199254740992', bi = 9007199254740992D, s = 12, de = '1.5', de = 1.5D, ti = 300, i = '7.0', i = 7.5, i = '7.5' FROM lab.orc
  - sql: SELECT c = 'a', c = 'a  ', c = vc, c IN ('a', 'b'), c LIKE 'a', length(c), concat(c, '|'), vc = 'abcdef', c < 'a ' FROM lab.orc
  - sql: SELECT dt = '2024-02-29', dt < ts, ts > '2024-02-29', dt IN ('2024-02-29'), dt BETWEEN '2024-01-01' AND '2024-12-31', i IN ('7', '8'), s IN (12, 13), de IN (1.5, 2), f IN (0.1, 1.5) FROM lab.orc
  - sql: SELECT i BETWEEN NULL AND 2, i IN (7, NULL), i NOT IN (1, NULL), i <=> NULL, b AND i > 0, b OR i > 0, NOT b, b IS NOT TRUE FROM lab.orc
  - sql: SELECT coalesce(de, 0), coalesce(i, s), if(b, de, i), if(b, f, de), CASE WHEN b THEN c ELSE vc END, nvl(dt, ts), greatest(i, de), nullif(i, 7) FROM lab.orc
  - sql: SELECT i + NULL, de + NULL, concat(s, NULL), i = NULL FROM lab.orc
  - sql: SELECT round(d, length(s) - 2) FROM lab.orc
  - sql: SELECT i FROM lab.orc WHERE i
    error: cannot be cast to java.lang.Boolean
    note: &filter "Differs: Hive fails with an internal Java exception at the first row, where hivesim names the mistake while it compiles."
  - sql: SELECT i FROM lab.orc WHERE s
    error: cannot be cast to java.lang.Boolean
    note: *filter
  - sql: SELECT i FROM lab.orc WHERE NULL
  - sql: SELECT o.i, I, o.S AS Text, (i), o.* FROM lab.orc o WHERE b
  - sql: CREATE TABLE lab.txt (ti TINYINT, i INT, bi BIGINT, f FLOAT, d DOUBLE, de DECIMAL(10,2), s STRING, vc VARCHAR(3), c CHAR(3), b BOOLEAN, dt DATE, ts TIMESTAMP, bin BINARY) STORED AS TEXTFILE
  - sql: INSERT INTO lab.txt SELECT * FROM lab.orc
  - sql: SELECT * FROM lab.txt
  - sql: CREATE EXTERNAL TABLE lab.raw (a STRING, b STRING, c STRING, d STRING, e STRING, f STRING, g STRING) STORED AS TEXTFILE LOCATION '/data/raw'
  - sql: INSERT INTO lab.raw VALUES ('12.9', '1e3', '1.005', 'TRUE', '2024-2-3', '2024-02-03 04:05:06.70', 'aGk='), (' 12', ' 1.5', ' 1.5 ', '1', '2024-02-03 04:05:06', '2024-02-03', 'not base 64!'), ('', '', '', '', '', '', ''), ('2147483648', 'NaN', '1e2', 'yes', '2024-02-30', '2024-02-03T04:05:06', 'abc'), ('\\N', 'NULL', '1000', 'false', 'NULL', 'NULL', NULL)
  - sql: SELECT * FROM lab.raw
  - sql: CREATE EXTERNAL TABLE lab.typed (a INT, b DOUBLE, c DECIMAL(5,2), d BOOLEAN, e DATE, f TIMESTAMP, g BINARY, missing INT) STORED AS TEXTFILE LOCATION '/data/raw'
  - sql: SELECT a, b, c, d, missing FROM lab.typed
  - sql: SELECT e, f FROM lab.typed
    note: "Differs: HDP 3.1.5 reads a date alone as midnight, where Apache 3.1.3 reads NULL."
  - sql: SELECT hex(g) FROM lab.typed
  - sql: CREATE EXTERNAL TABLE lab.nested (a ARRAY<INT>, m MAP<STRING,DECIMAL(4,2)>, s STRUCT<x:DATE,y:ARRAY<STRING>>) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY '=' LOCATION '/data/nested'
  - sql: INSERT INTO lab.nested SELECT array(i, CAST(ti AS INT)), map('k', CAST(de AS DECIMAL(4,2))), named_struct('x', dt, 'y', array(s, '')) FROM lab.orc
  - sql: SELECT * FROM lab.nested
  - sql: SELECT a[0], m['k'], s.x, s.y[1], nested.s.y, size(a) FROM lab.nested
  - sql: CREATE EXTERNAL TABLE lab.lines (line STRING) LOCATION '/data/nested'
  - sql: SELECT * FROM lab.lines
  - sql: SELECT upper(c) FROM lab.orc
    note: "Differs: Not emulated: a CHAR that lacks its padding, as upper and lower return one. hivesim pads by the type when it prints."
  - sql: SELECT CAST(de AS STRING) AS a, concat(de, ''), CAST(de AS VARCHAR(9)) FROM lab.orc
    note: "Differs: HDP 3.1.5 keeps the trailing zeros of a DECIMAL column that becomes text (HIVE-20082), and Apache 3.1.3 drops them."
  - sql: SELECT CAST(d * 1202 AS TINYINT) FROM lab.orc WHERE NOT b
  - sql: SELECT dt = 1 FROM lab.orc
  - sql: SELECT i DIV 0 FROM lab.orc
    error: / by zero
    note: "Differs: Not emulated: running a simple query without a task, where a failure has no code. hivesim fails as a Tez task would."
  - sql: INSERT INTO lab.nested SELECT array(1L), m, s FROM lab.nested
