name: A bootstrap leaves out a TRUNCATE's base, and the replica shows an insert that the base hides
covers: [bootstrap-leaves-out-empty-base]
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
  - { sql: INSERT INTO shop.orders VALUES (1), as: etl, hold: txn.commit }
  - sql: TRUNCATE TABLE shop.orders
  - { sql: "${dump}", as: dumper }
  - continue: etl
  - advance: 6m
  - continue: dumper
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: SELECT * FROM shop.orders
  - note: The replica should have no row either.
    sql: SELECT * FROM shop.orders
    on: replica
  - { ls: "${orders}", on: replica }
