name: The way back empties a table that the last load had bootstrapped
covers: [failback-replays-own-bootstrap]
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
  - sql: REPL DUMP shop.'.*'.'orders' WITH (${root})
  - { sql: "${load}", on: replica }
  - note: The last cycle before the failover takes the table in.
    sql: ${dump}
  - { sql: "${load}", on: replica }
  - { promote: shop, on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - note: The drop that comes with a CREATE_TABLE event looks for the table in the session's database.
    sql: USE shop
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: SELECT * FROM shop.orders, on: replica }
  - note: Nobody has written since the failover, so the old source should still have the row.
    sql: SELECT * FROM shop.orders
