name: A load that is retried drops a table of the session's database, which is not replicated
covers: [create-event-drops-namesake]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: CREATE DATABASE web, on: replica }
  - { sql: USE web, on: replica }
  - { note: This table has nothing to do with replication., sql: CREATE TABLE web.orders (id INT), on: replica }
  - sql: CREATE TABLE shop.orders AS SELECT 1 AS id
  - sql: ${dump}
  - note: The load fails once it has created shop.orders.
    sql: ${load}
    on: replica
    fault: { at: load.stamp, nth: 3, kind: error }
    error: Injected error
  - { sql: SHOW TABLES IN web, on: replica }
  - { note: "The retry means to drop shop.orders, but leaves out the name of the database.", sql: "${load}", on: replica }
  - { note: The table should still be there., sql: SHOW TABLES IN web, on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
