name: A load refuses to bootstrap a partitioned table that the first bootstrap brought
covers: [old-checkpoint-fails-table-bootstrap]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT) PARTITIONED BY (wk INT)
  - sql: ALTER TABLE shop.orders ADD PARTITION (wk=1)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: REPL DUMP shop WITH (${root}, 'hive.repl.bootstrap.acid.tables'='true')
  - { note: The load should replace the table., sql: "${load}", on: replica, error: bootstrapped from some other path }
