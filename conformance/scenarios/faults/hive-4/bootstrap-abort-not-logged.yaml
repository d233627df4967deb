name: A bootstrap load logs no abort for the transaction that stands for an aborted write id
covers: [bootstrap-abort-not-logged]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - { sql: INSERT INTO shop.orders VALUES (1), fault: { at: write.move, kind: error }, error: Injected error }
  - sql: ${dump}
  - { sql: CREATE DATABASE web, on: replica }
  - { metastore: SELECT max(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG, on: replica, save: before }
  - { sql: "${load}", on: replica }
  - { metastore: SELECT count(*) AS ABORTED FROM TXNS WHERE TXN_STATE = 'a', on: replica }
  - note: Each OPEN_TXN should have its end, or a cluster that replicates from this one keeps it open.
    metastore: SELECT EVENT_TYPE FROM NOTIFICATION_LOG WHERE EVENT_ID > ${before} AND EVENT_TYPE LIKE '%TXN'
    on: replica
