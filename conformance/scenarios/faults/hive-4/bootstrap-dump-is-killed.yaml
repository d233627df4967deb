name: A bootstrap dump that is killed leaves its guard against renames
covers: [dead-dump-blocks-renames]
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
  properties: FROM DATABASE_PARAMS p JOIN DBS d ON d.DB_ID = p.DB_ID WHERE NAME = 'shop'
  open: SELECT count(*) AS STILL_OPEN FROM TXNS WHERE TXN_STATE = 'o'
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - { sql: "${dump}", fault: dump.table, error: true }
  - metastore: SELECT PARAM_KEY, PARAM_VALUE ${properties}
  - { sql: ALTER TABLE shop.orders RENAME TO shop.sales, error: bootstrap dump in progress }
  - metastore: ${open}
  - advance: 10m
  - metastore: ${open}
  - sql: ${dump}
  - metastore: SELECT PARAM_KEY, PARAM_VALUE ${properties}
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
