name: After the way back, the old source's external table does not point at the files that it is sent
covers: [failback-keeps-external-location]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  back: "'hive.repl.rootdir'='hdfs://replica:8020/apps/hive/back', 'hive.repl.dump.metadata.only.for.external.table'='false', 'hive.repl.replica.external.table.base.dir'='hdfs://source:8020/data/mirror'"
  external: "'hive.repl.dump.metadata.only.for.external.table'='false', 'hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/data/mirror'"
  dump: REPL DUMP shop WITH (${root}, ${external})
  load: REPL LOAD shop INTO shop WITH (${root}, ${external})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE EXTERNAL TABLE shop.logs (id INT) STORED AS TEXTFILE LOCATION '/data/logs'
  - sql: INSERT INTO shop.logs VALUES (1)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { promote: shop, on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - note: Another program adds a file on the new source, which logs no event.
    sql: dfs -cp /data/mirror/data/logs/000000_0 /data/mirror/data/logs/000001_0
    on: replica
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: SELECT * FROM shop.logs, on: replica }
  - { note: The old source should give both rows too., sql: SELECT * FROM shop.logs }
  - ls: /data/mirror/data/mirror/data/logs
