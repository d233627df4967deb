name: A slow transaction's commit arrives without its files
covers: [commit-arrives-empty]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: INSERT INTO shop.orders VALUES (1), as: etl, hold: txn.commit }
  - advance: 6d
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - note: The write's row in TXN_WRITE_NOTIFICATION_LOG expires with its events, after ten days.
    advance: 5d
  - continue: etl
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: SELECT * FROM shop.orders
  - { note: The replica should have the row., sql: SELECT * FROM shop.orders, on: replica }
