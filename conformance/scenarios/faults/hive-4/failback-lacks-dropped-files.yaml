name: The way back fails if the new source has dropped a table that it wrote to
covers: [failback-lacks-dropped-files]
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
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { promote: shop, on: replica }
  - { sql: INSERT INTO shop.orders VALUES (1), on: replica }
  - note: Only the second dump of the way back will give this database `repl.source.for`, so no copy of the file is kept.
    sql: DROP TABLE shop.orders
    on: replica
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - { sql: "REPL LOAD shop INTO shop WITH (${back})", error: 20016 }
  - { note: No retry can find the file., sql: "REPL LOAD shop INTO shop WITH (${back})", error: 20016 }
