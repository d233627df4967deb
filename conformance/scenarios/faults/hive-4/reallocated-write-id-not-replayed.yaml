name: An update that waited for another stays hidden on the replica
covers: [reallocated-write-id-not-replayed]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
  counter: SELECT NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop' AND NWI_TABLE = 'orders'
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (10)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: UPDATE shop.orders SET id = id - 1, as: first, hold: txn.commit }
  - note: This waits for the lock, and is then compiled again with a second write id.
    sql: UPDATE shop.orders SET id = id - 2
    as: second
  - continue: first
  - continue: second
  - sql: SELECT * FROM shop.orders
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { note: The replica should give 7 too., sql: SELECT * FROM shop.orders, on: replica }
  - metastore: ${counter}
  - { metastore: "${counter}", on: replica }
