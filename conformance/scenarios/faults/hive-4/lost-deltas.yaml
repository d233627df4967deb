name: A bootstrap load of several deltas succeeds although their files are missing
covers: [lost-deltas]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
  orders: /warehouse/tablespace/managed/hive/shop.db/orders
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: INSERT INTO shop.orders VALUES (2)
  - { sql: "${dump}", save: boot }
  - sql: dfs -mv ${orders} /away
  - { sql: "${load}", on: replica }
  - ls: ${boot.dump_dir}/hive
  - { sql: REPL STATUS shop, on: replica }
  - { ls: "${orders}", on: replica }
  - sql: dfs -mv /away ${orders}
  - sql: INSERT INTO shop.orders VALUES (3)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
