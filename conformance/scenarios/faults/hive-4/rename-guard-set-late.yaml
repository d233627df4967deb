name: A table that is renamed before the bootstrap has set its guard stops replication
covers: [rename-guard-set-late]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - note: The dump has read its event id, and has yet to forbid renames.
    sql: ${dump}
    as: boot
    hold: dump.database
  - sql: INSERT INTO shop.orders VALUES (1)
  - sql: ALTER TABLE shop.orders RENAME TO shop.bookings
  - continue: boot
  - { sql: "${load}", on: replica }
  - sql: ${dump}
  - { note: The insert's events make a second table under the old name., sql: "${load}", on: replica, error: already exists }
  - { sql: "${load}", on: replica, error: 40011 }
  - { sql: SHOW TABLES IN shop, on: replica }
