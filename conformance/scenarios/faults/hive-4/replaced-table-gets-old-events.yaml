name: A table that is replaced during a bootstrap dump gets its predecessor's events
covers: [replaced-table-gets-old-events]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT) PARTITIONED BY (wk INT)
  - { sql: "${dump}", as: boot, hold: dump.database }
  - sql: INSERT INTO shop.orders PARTITION (wk=1) VALUES (1)
  - sql: DROP TABLE shop.orders
  - sql: CREATE TABLE shop.orders (id INT)
  - { note: "The dump exports the new table, with the event id of its own start.", continue: boot }
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { note: The old table's partition does not fit the new table., sql: "${load}", on: replica, error: true }
