name: SHOW CREATE TABLE of each format and layout
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT COMMENT 'the key', price DECIMAL(10,2), code CHAR(3), label VARCHAR(20)) COMMENT 'all orders' PARTITIONED BY (day DATE COMMENT 'when', region STRING) TBLPROPERTIES ('team'='bi')
  - sql: SHOW CREATE TABLE shop.orders
  - sql: USE shop
  - sql: CREATE TABLE every_type (a TINYINT, b SMALLINT, c INTEGER, d BIGINT, e FLOAT, f DOUBLE PRECISION, g DECIMAL, h NUMERIC(5), i BOOLEAN, j BINARY, k TIMESTAMP, l ARRAY<STRING>, m MAP<STRING,ARRAY<INT>>, n STRUCT<x:INT,y:STRING>, o UNIONTYPE<INT,STRING>)
  - sql: SHOW CREATE TABLE every_type
  - sql: CREATE EXTERNAL TABLE csv (id INT, tags ARRAY<STRING>) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\' COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY '=' LINES TERMINATED BY '\n' NULL DEFINED AS '' LOCATION '/data/csv' TBLPROPERTIES ('skip.header.line.count'='1')
  - sql: SHOW CREATE TABLE csv
  - sql: CREATE EXTERNAL TABLE tsv (id INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' STORED AS TEXTFILE LOCATION '/data/tsv'
  - sql: SHOW CREATE TABLE tsv
  - sql: CREATE EXTERNAL TABLE quoted (id INT, item STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' WITH SERDEPROPERTIES ('separatorChar'='|') LOCATION '/data/quoted'
  - sql: SHOW CREATE TABLE quoted
  - sql: DESCRIBE quoted
  - sql: CREATE TABLE in_order (id INT, item STRING) CLUSTERED BY (id, item) SORTED BY (id DESC, item) INTO 8 BUCKETS STORED AS PARQUET
  - sql: SHOW CREATE TABLE in_order
  - sql: CREATE TABLE by_class (id INT) STORED AS INPUTFORMAT 'org.apache.hadoop.mapred.TextInputFormat' OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
  - sql: SHOW CREATE TABLE by_class
  - sql: CREATE TABLE by_schema STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"r","fields":[{"name":"id","type":"long","doc":"the key"},{"name":"item","type":["null","string"]}]}')
  - sql: DESCRIBE by_schema
  - sql: SHOW CREATE TABLE by_schema
  - sql: CREATE EXTERNAL TABLE lopsided (id INT) SKEWED BY (id) ON (1, 5) STORED AS DIRECTORIES LOCATION '/data/lopsided'
  - sql: SHOW CREATE TABLE lopsided
    note: "Differs: Not emulated: skewed values. hivesim keeps only the columns."
  - sql: CREATE TABLE `Order` (`select` INT, `Two Words` STRING COMMENT 'it\'s')
  - sql: SHOW CREATE TABLE `order`
