name: A dropped replica's replayed transaction cannot be aborted, and then stops the reaper
covers: [dropped-replica-keeps-txns, dropped-replica-blocks-aborts]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
  open: SELECT count(*) AS STILL_OPEN FROM TXNS WHERE TXN_STATE = 'o'
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: INSERT INTO shop.orders VALUES (1), as: etl, hold: txn.commit }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - continue: etl
  - { sql: DROP DATABASE shop CASCADE, on: replica }
  - note: The replayed transaction outlasts its database.
    metastore: SELECT RTM_TARGET_TXN_ID FROM REPL_TXN_MAP
    on: replica
    save: leaked
  - { sql: "ABORT TRANSACTIONS ${leaked}", on: replica, error: true }
  - advance: 12d
  - { sql: CREATE DATABASE web, on: replica }
  - { sql: CREATE TABLE web.visits (id INT), on: replica }
  - note: A client of the replica's cluster dies. Its transaction should time out in five minutes.
    sql: INSERT INTO web.visits VALUES (1)
    on: replica
    fault: txn.commit
    error: true
  - advance: 1h
  - { metastore: "${open}", on: replica }
  - { note: "With a database of that name, the reaper aborts both.", sql: CREATE DATABASE shop, on: replica }
  - advance: 10m
  - { metastore: "${open}", on: replica }
