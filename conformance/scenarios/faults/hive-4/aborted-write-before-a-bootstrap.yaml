name: A bootstrap hides the committed writes above an aborted one until the table's next write
covers: [rows-hidden-above-aborted-write]
ignores: all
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
  - { sql: INSERT INTO shop.orders VALUES (1), fault: { at: write.move, kind: error }, error: Injected error }
  - sql: INSERT INTO shop.orders VALUES (2)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
  - { ls: "${orders}", on: replica }
  - { metastore: "${queue}", on: replica }
  - sql: INSERT INTO shop.orders VALUES (3)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
