name: The way back drops a table that the patterns leave out, if the old source has changed it
covers: [failback-drops-excluded-table]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  back: "'hive.repl.rootdir'='hdfs://replica:8020/apps/hive/back'"
  scope: shop.'.*'.'scratch'
  dump: REPL DUMP ${scope} WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: CREATE TABLE shop.scratch (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { note: "Replication has stopped. This table was never replicated, so the old source has the only copy.", sql: INSERT INTO shop.scratch VALUES (1) }
  - { promote: shop, on: replica }
  - { sql: "REPL DUMP ${scope} WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: "REPL DUMP ${scope} WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { note: The old source should still have both tables., sql: SHOW TABLES IN shop }
