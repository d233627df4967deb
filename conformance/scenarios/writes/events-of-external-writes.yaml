name: The events that each write to an external table logs
vars: { hive: 4.0.1 }
steps:
  - sql: CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: USE web
  - &mark { metastore: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG, save: mark }
  - sql: CREATE EXTERNAL TABLE logs (id INT) LOCATION '/data/logs'
  - metastore: &events SELECT EVENT_TYPE, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark} ORDER BY EVENT_ID
  - *mark
  - sql: INSERT INTO logs VALUES (1)
  - note: "Differs: Hive 4 gives an external table on an empty directory accurate statistics to add to, and HDP does not."
    metastore: *events
  - *mark
  - sql: INSERT OVERWRITE TABLE logs VALUES (2)
  - metastore: *events
  - *mark
  - sql: SELECT * FROM logs
  - metastore: *events
  - sql: CREATE EXTERNAL TABLE days (id INT) PARTITIONED BY (wk INT) LOCATION '/data/days'
  - *mark
  - sql: LOAD DATA INPATH '/data/logs/000000_0' INTO TABLE days PARTITION (wk = 1)
  - metastore: *events
  - *mark
  - sql: INSERT INTO days PARTITION (wk = 2) VALUES (1)
  - metastore: *events
  - *mark
  - sql: INSERT INTO days PARTITION (wk = 2) VALUES (2)
  - metastore: *events
  - *mark
  - sql: ALTER TABLE days ADD PARTITION (wk = 3) PARTITION (wk = 4)
  - metastore: *events
  - *mark
  - sql: DROP TABLE days
  - metastore: *events
