name: The way back leaves the old source without a table that it renamed after the failover
covers: [failback-misses-changes]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  back: "'hive.repl.rootdir'='hdfs://replica:8020/apps/hive/back', 'hive.repl.dump.metadata.only.for.external.table'='false', 'hive.repl.replica.external.table.base.dir'='hdfs://source:8020/'"
  external: "'hive.repl.dump.metadata.only.for.external.table'='false', 'hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/'"
  dump: REPL DUMP shop WITH (${root}, ${external})
  load: REPL LOAD shop INTO shop WITH (${root}, ${external})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE EXTERNAL TABLE shop.logs (id INT) LOCATION '/data/logs'
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - note: Replication has stopped, and the old source goes on.
    sql: ALTER TABLE shop.logs RENAME TO shop.visits
  - { promote: shop, on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica, save: first }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { ls: "${first.dump_dir}/table_diff_complete", on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: SHOW TABLES IN shop, on: replica }
  - { note: The old source should have the same table., sql: SHOW TABLES IN shop }
