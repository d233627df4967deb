name: A dump that resumes never sends a table that was renamed into its patterns
covers: [resumed-dump-forgets-renames]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop.'.*'.'tmp_.*' WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: CREATE TABLE shop.tmp_items (id INT)
  - sql: INSERT INTO shop.tmp_items VALUES (1)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ALTER TABLE shop.tmp_items RENAME TO shop.items
  - sql: INSERT INTO shop.orders VALUES (1)
  - note: The dump fails after the rename's event, and the next one resumes behind that event.
    sql: ${dump}
    fault: { at: dump.event, table: orders, kind: error }
    error: Injected error
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { note: The replica should have both tables., sql: SHOW TABLES IN shop, on: replica }
