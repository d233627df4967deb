name: A bootstrap load that dies just before its acknowledgement stops both sides
covers: [unacknowledged-bootstrap-is-stuck]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - { sql: "${dump}", save: boot }
  - { sql: "${load}", on: replica, fault: load.acknowledge, error: true }
  - advance: 10m
  - { sql: SELECT * FROM shop.orders, on: replica }
  - { note: The retry should finish the job., sql: "${load}", on: replica, error: was already done }
  - { note: The source waits for the acknowledgement., sql: "${dump}" }
  - sql: dfs -touchz ${boot.dump_dir}/hive/_finished_load
  - sql: INSERT INTO shop.orders VALUES (2)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
