name: A replayed drop deletes the files that the load has just copied for the table's successor
covers: [external-data-first]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  external: "'hive.repl.dump.metadata.only.for.external.table'='false', 'hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/'"
  dump: REPL DUMP shop WITH (${root}, ${external})
  load: REPL LOAD shop INTO shop WITH (${root}, ${external})
  create: CREATE EXTERNAL TABLE shop.logs (id INT) STORED AS TEXTFILE TBLPROPERTIES ('external.table.purge'='true')
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: ${create}
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: DROP TABLE shop.logs
  - sql: ${create}
  - sql: INSERT INTO shop.logs VALUES (1)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { note: The replica should have the row., sql: SELECT * FROM shop.logs, on: replica }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.logs, on: replica }
