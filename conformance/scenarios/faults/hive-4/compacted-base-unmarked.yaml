name: A bootstrap turns a compacted base that is named for an aborted write id into an aborted one
covers: [compacted-base-unmarked]
clusters:
  source: { conf: { hive.compactor.cleaner.on: false } }
  replica: {}
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT) STORED AS TEXTFILE
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: INSERT INTO shop.orders VALUES (2)
  - { sql: INSERT INTO shop.orders VALUES (3), fault: { at: write.move, kind: error }, error: Injected error }
  - sql: ALTER TABLE shop.orders COMPACT 'major' AND WAIT
  - ls: ${orders}
  - note: The dump comes before the cleaner, so the source still knows that write id 3 aborted.
    sql: ${dump}
  - { sql: "${load}", on: replica }
  - { ls: "${orders}", on: replica }
  - sql: SELECT * FROM shop.orders
  - { note: The replica should give the same rows., sql: SELECT * FROM shop.orders, on: replica }
