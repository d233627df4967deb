name: A replayed write id rewinds the counter, and hides a later write
covers: [write-id-out-of-sequence]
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
  - { sql: UPDATE shop.orders SET id = id - 1, as: first, hold: txn.commit }
  - { note: This will take a new write id once it has its lock., sql: UPDATE shop.orders SET id = id - 2, as: second }
  - { note: The dump waits for both., sql: "${dump}", as: boot }
  - { note: This is newer than the dump., sql: INSERT INTO shop.orders VALUES (100), as: third, hold: txn.commit }
  - continue: first
  - continue: second
  - continue: third
  - continue: boot
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
  - { note: The insert's allocation sets the counter back to just after its own write id., sql: "${dump}" }
  - { sql: "${load}", on: replica }
  - sql: SELECT * FROM shop.orders
  - { note: The replica should give the same rows., sql: SELECT * FROM shop.orders, on: replica }
  - metastore: ${counter}
  - { metastore: "${counter}", on: replica }
