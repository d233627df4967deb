name: DESCRIBE of a table, a partition, a column and a view on Hive 4
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE stays (id INT COMMENT 'the key', guest STRUCT<name:STRING,age:INT>) COMMENT 'all stays'
  - sql: CREATE EXTERNAL TABLE logs (line STRING) PARTITIONED BY (day STRING COMMENT 'when') CLUSTERED BY (line) SORTED BY (line) INTO 2 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION '/data/logs'
  - sql: ALTER TABLE logs ADD PARTITION (day='mon')
  - sql: DESCRIBE stays
  - sql: DESCRIBE FORMATTED stays
  - sql: DESCRIBE FORMATTED logs
  - sql: DESCRIBE EXTENDED stays
    note: "Differs: Not emulated: writeId, accessType and id, with which Hive 4 ends the text of a table: the departure table-text-has-ids."
  - sql: DESCRIBE logs PARTITION (day='mon')
  - sql: DESCRIBE FORMATTED logs PARTITION (day='mon')
  - sql: DESCRIBE EXTENDED logs PARTITION (day='mon')
  - sql: DESCRIBE stays id
  - sql: DESCRIBE stays guest
  - sql: DESCRIBE FORMATTED stays id
  - sql: SHOW TBLPROPERTIES stays
  - sql: SHOW TBLPROPERTIES stays ('comment')
  - sql: SHOW TBLPROPERTIES stays ('absent')
  - sql: SHOW TABLE EXTENDED LIKE 'logs'
  - sql: CREATE TABLE guests (id INT CONSTRAINT has_id NOT NULL, age INT CONSTRAINT adult CHECK (age > 17), land STRING CONSTRAINT home DEFAULT 'no', CONSTRAINT guests_pk PRIMARY KEY (id) DISABLE NOVALIDATE)
  - sql: DESCRIBE FORMATTED guests
  - sql: CREATE VIEW everything AS SELECT * FROM logs
  - sql: DESCRIBE FORMATTED everything
