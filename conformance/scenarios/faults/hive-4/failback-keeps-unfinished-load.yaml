name: A write that a failed load had copied comes to life on the new source
covers: [failback-keeps-unfinished-load, failback-sends-unfinished-write]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  back: "'hive.repl.rootdir'='hdfs://replica:8020/apps/hive/back'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: INSERT INTO shop.orders VALUES (2)
  - sql: ${dump}
  - note: The replica has the files of order 2 when replication stops, but has not committed them.
    sql: ${load}
    on: replica
    fault: { at: load.commit-txn, kind: error }
    error: Injected error
  - sql: INSERT INTO shop.orders VALUES (3)
  - { promote: shop, on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { note: The way back has aborted order 2., sql: SELECT * FROM shop.orders, on: replica }
  - note: >-
      Differs: Hive's second dump takes the aborted write of a failed load for committed, and sends it to the old source.
      That is the departure failback-sends-unfinished-write.
    sql: SELECT * FROM shop.orders
  - advance: 10m
  - { note: "Nobody has written since, so this should be the same.", sql: SELECT * FROM shop.orders, on: replica }
