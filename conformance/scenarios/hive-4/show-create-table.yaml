name: SHOW CREATE TABLE of each layout, and the constraints that follow it
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE every_type (a TINYINT COMMENT 'it\'s; so', g DECIMAL, l ARRAY<STRUCT<p:INT,q:CHAR(2)>>, m MAP<STRING,ARRAY<INT>>, n STRUCT<x:INT,y:DECIMAL(4,1)>, o UNIONTYPE<INT,STRING>) COMMENT 'all' PARTITIONED BY (day DATE COMMENT 'when') TBLPROPERTIES ('team'='bi')
  - sql: SHOW CREATE TABLE every_type
  - sql: CREATE EXTERNAL TABLE csv (id INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' ESCAPED BY '\\' COLLECTION ITEMS TERMINATED BY '\002' LINES TERMINATED BY '\n' NULL DEFINED AS '' LOCATION '/data/csv'
  - sql: SHOW CREATE TABLE SHOP.CSV
  - sql: CREATE TABLE in_order (id INT, item STRING) CLUSTERED BY (id, item) SORTED BY (id DESC, item) INTO 8 BUCKETS STORED AS PARQUET
  - sql: SHOW CREATE TABLE in_order
  - sql: CREATE EXTERNAL TABLE lopsided (id INT, item STRING) SKEWED BY (id, item) ON ((1, 'a'), (5, 'b')) STORED AS DIRECTORIES LOCATION '/data/lopsided'
  - sql: SHOW CREATE TABLE lopsided
  - sql: CREATE TABLE translated (id INT) TBLPROPERTIES ('transactional'='false')
  - sql: SHOW CREATE TABLE translated
  - sql: CREATE TABLE copied AS SELECT 1 AS id
  - sql: SHOW CREATE TABLE copied
  - sql: CREATE TABLE buyers (id INT, land STRING, mail STRING, CONSTRAINT buyers_pk PRIMARY KEY (id, land) DISABLE NOVALIDATE RELY, CONSTRAINT buyers_mail UNIQUE (mail, land) DISABLE NOVALIDATE RELY, CONSTRAINT unseen UNIQUE (mail) DISABLE NOVALIDATE)
  - sql: SHOW CREATE TABLE buyers
  - sql: CREATE TABLE orders (id INT CONSTRAINT has_id NOT NULL, buyer INT CONSTRAINT has_buyer NOT NULL DISABLE, land STRING CONSTRAINT home DEFAULT 'no', amount INT CONSTRAINT usually_one DEFAULT 1 ENABLE NOVALIDATE NORELY, price DECIMAL(6,2) CONSTRAINT positive CHECK (price > 0))
  - sql: ALTER TABLE orders ADD CONSTRAINT orders_buyer FOREIGN KEY (buyer, land) REFERENCES buyers (id, land) DISABLE NOVALIDATE RELY
  - sql: SHOW CREATE TABLE orders
  - sql: CREATE VIEW everything COMMENT 'all of it' TBLPROPERTIES ('team'='bi') AS SELECT * FROM translated
  - sql: SHOW CREATE TABLE everything
    note: "Differs: hivesim also prints a view's comments and properties, so that the text makes the same view again: the departure view-text-lacks-properties."
  - { sql: DELETE FROM everything, error: You cannot update or delete records in a view }
