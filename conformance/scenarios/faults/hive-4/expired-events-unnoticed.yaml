name: A dump whose events have all expired succeeds, and is empty
covers: [expired-events-unnoticed]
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
  - sql: CREATE TABLE shop.orders (id INT)
  - note: Events live for ten days. Nothing is logged meanwhile, so no later event shows the gap.
    advance: 11d
  - metastore: SELECT count(*) AS KEPT FROM NOTIFICATION_LOG
  - { note: This should fail., sql: "${dump}" }
  - { sql: "${load}", on: replica }
  - { sql: SHOW TABLES IN shop, on: replica }
  - sql: CREATE TABLE shop.items (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: SHOW TABLES IN shop, on: replica }
