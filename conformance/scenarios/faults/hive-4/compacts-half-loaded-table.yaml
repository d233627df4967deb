name: A compaction of a half-loaded table hides the rest of its bootstrap
covers: [compacts-half-loaded-table]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT) STORED AS TEXTFILE
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: ${dump}
  - note: The table has its write ids, and two of its three deltas.
    sql: REPL LOAD shop INTO shop WITH (${root}, 'hive.repl.parallel.copy.tasks'='1')
    on: replica
    as: boot
    hold: { at: load.copy-file, nth: 3 }
  - { sql: ALTER TABLE shop.orders COMPACT 'major' AND WAIT, on: replica }
  - continue: boot
  - { note: The replica should have three rows., sql: SELECT * FROM shop.orders, on: replica }
