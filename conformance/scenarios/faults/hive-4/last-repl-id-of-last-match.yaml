name: A dump needs the expired events of another database, though no cycle was late
covers: [last-repl-id-of-last-match]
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
  - sql: CREATE DATABASE web
  - sql: CREATE TABLE web.visits (id INT)
  - { sql: INSERT INTO web.visits VALUES (1), as: etl, hold: txn.commit }
  - advance: 6d
  - note: This dump ends at the insert's OPEN_TXN, as its later events are not for shop.
    sql: ${dump}
  - { sql: "${load}", on: replica }
  - continue: etl
  - advance: 6d
  - note: Events live for ten days, and the last cycle was six days ago.
    sql: ${dump}
    error: Notification events are missing
