name: The events that each change of a definition logs
vars: { hive: "3.1.3 4.0.1" }
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: USE shop
  - &mark { metastore: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG, save: mark }
  - sql: ALTER DATABASE shop SET DBPROPERTIES ('team'='sales')
  - metastore: &events SELECT EVENT_TYPE FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark} ORDER BY EVENT_ID
  - *mark
  - sql: CREATE TABLE sales (id INT, PRIMARY KEY (id) DISABLE NOVALIDATE) PARTITIONED BY (wk INT)
  - metastore: *events
  - *mark
  - sql: ALTER TABLE sales ADD PARTITION (wk = 1) PARTITION (wk = 2)
  - note: &partitions "Differs on 4.0.1: Hive 4 takes a write id to add or drop a partition, and HDP does not."
    metastore: *events
  - *mark
  - sql: ALTER TABLE sales ADD COLUMNS (item STRING)
  - note: &alter "Differs on 3.1.3: An ALTER takes no write id in Apache 3.1.3, and does in HDP."
    metastore: *events
  - *mark
  - sql: ALTER TABLE sales SET TBLPROPERTIES ('team'='sales')
  - metastore: *events
  - *mark
  - sql: ALTER TABLE sales PARTITION (wk = 2) RENAME TO PARTITION (wk = 3)
  - note: *alter
    metastore: *events
  - *mark
  - sql: ALTER TABLE sales DROP PARTITION (wk = 1)
  - note: *partitions
    metastore: *events
  - *mark
  - sql: ALTER TABLE sales RENAME TO deals
  - note: *alter
    metastore: *events
  - *mark
  - sql: CREATE VIEW recent AS SELECT id FROM deals
  - metastore: *events
  - *mark
  - sql: DROP VIEW recent
  - metastore: *events
  - *mark
  - sql: SHOW TABLES
  - metastore: *events
  - *mark
  - sql: DROP TABLE deals
  - metastore: *events
  - *mark
  - sql: CREATE FUNCTION shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'
  - metastore: *events
  - sql: CREATE EXTERNAL TABLE logs (id INT)
  - sql: ALTER DATABASE shop SET DBPROPERTIES ('repl.source.for'='')
  - *mark
  - sql: DROP DATABASE shop CASCADE
  - note: "Differs on 4.0.1: Hive 4 drops the functions first, and HDP the tables."
    metastore: *events
  - note: "Differs on 3.1.3: Apache 3.1.3 gives a transaction's events a blank for a table, and HDP gives NULL."
    metastore: SELECT EVENT_TYPE, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark}
