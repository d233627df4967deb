name: A table that moves to another database stays on the replica
covers: [moved-table-stays]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  external: "'hive.repl.dump.metadata.only.for.external.table'='false', 'hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/'"
  dump: REPL DUMP shop WITH (${root}, ${external})
  load: REPL LOAD shop INTO shop WITH (${root}, ${external})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE DATABASE archive
  - sql: CREATE EXTERNAL TABLE shop.logs (id INT) LOCATION '/data/logs'
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ALTER TABLE shop.logs RENAME TO archive.logs
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: SHOW TABLES IN shop
  - { note: The replica should have no table either., sql: SHOW TABLES IN shop, on: replica }
