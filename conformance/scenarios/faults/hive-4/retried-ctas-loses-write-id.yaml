name: A CTAS arrives empty if its load is retried
covers: [retried-ctas-loses-write-id]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
  counter: SELECT NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop' AND NWI_TABLE = 'orders'
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: CREATE TABLE shop.orders AS SELECT 1 AS id
  - sql: ${dump}
  - note: The load fails once it has created the table.
    sql: ${load}
    on: replica
    fault: { at: load.stamp, nth: 3, kind: error }
    error: Injected error
  - { sql: USE shop, on: replica }
  - { sql: SHOW TABLES, on: replica }
  - { note: "In this database, the retry drops the table with its write id, and creates it again.", sql: "${load}", on: replica }
  - { note: The replica should have the row., sql: SELECT * FROM shop.orders, on: replica }
  - { metastore: "${counter}", on: replica }
