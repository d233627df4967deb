name: A renamed table stays on the replica when the transactional tables are bootstrapped
covers: [rename-in-acid-bootstrap-strands-table]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ALTER TABLE shop.orders RENAME TO shop.bookings
  - sql: REPL DUMP shop WITH (${root}, 'hive.repl.bootstrap.acid.tables'='true')
  - { sql: "${load}", on: replica }
  - { note: The replica should have only the new name., sql: SHOW TABLES IN shop, on: replica }
