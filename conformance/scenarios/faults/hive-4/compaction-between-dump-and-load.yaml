name: A load takes the deltas that the cleaner has removed from the change management root
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
  queue: SELECT CQ_TABLE, CQ_STATE, CQ_TYPE FROM COMPACTION_QUEUE
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: INSERT INTO shop.orders VALUES (2)
  - { metastore: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG, save: mark }
  - sql: ALTER TABLE shop.orders COMPACT 'major'
  - advance: 1m
  - metastore: SELECT EVENT_TYPE, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark} ORDER BY EVENT_ID
  - ls: ${orders}
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
  - { ls: "${orders}", on: replica }
  - { metastore: "${queue}", on: replica }
