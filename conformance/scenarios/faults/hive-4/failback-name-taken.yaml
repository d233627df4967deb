name: The way back fails if the new source renames a table to the name of one that was never replicated
covers: [failback-name-taken]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  back: "'hive.repl.rootdir'='hdfs://replica:8020/apps/hive/back'"
  dump: REPL DUMP shop.'.*'.'scratch' WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: CREATE TABLE shop.scratch (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { promote: shop, on: replica }
  - { sql: ALTER TABLE shop.orders RENAME TO shop.scratch, on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - { sql: "REPL LOAD shop INTO shop WITH (${back})", error: already exists }
  - { sql: "REPL LOAD shop INTO shop WITH (${back})", error: 40011 }
  - sql: SHOW TABLES IN shop
