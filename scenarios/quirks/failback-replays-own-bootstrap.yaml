name: The way back empties a table that the last load had bootstrapped
about: >-
  The way back sends all that the replica has logged since its last stamp. A load stamps first, and then loads the
  tables under _bootstrap. So the old source replays a CREATE_TABLE for a table that it has, and no event has the files.
covers: [failback-replays-own-bootstrap]
clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0, quirks: { failback-replays-own-bootstrap: true } }
vars:
  root: "'hive.repl.rootdir'='hdfs://replica:8020/apps/hive/back'"
  dump: REPL DUMP sales WITH (${root})
  load: REPL LOAD sales INTO sales WITH (${root})
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
  - { policy: dr, database: sales, exclude: orders }
  - replicate: dr
  - note: The policy takes the table in. That is its last run before the failover.
    policy: dr
    exclude: null
  - replicate: dr
  - { promote: sales, on: replica }
  - note: The drop that comes with that event looks for the table in the database of the load's session.
    sql: USE sales
  - { sql: "${dump}", on: replica }
  - sql: ${load}
  - { sql: "${dump}", on: replica }
  - { sql: "${load}", breaks: [converges, point-in-time] }
  - ask: Nobody has written since the failover. What has the old source?
    sql: SELECT * FROM sales.orders
    rows: []
    symptom: true
  - diagnosis: The new source logged the table's creation in its last load before the failover.
    metastore: SELECT EVENT_TIME, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'CREATE_TABLE' AND DB_NAME = 'sales'
    on: replica
    rows: [{ tbl_name: orders }]
  - note: Leave the table out for one cycle. The cycle that takes it in again bootstraps it.
    remedy: setting
    sql: REPL DUMP sales.'.*'.'orders' WITH (${root})
    on: replica
  - sql: ${load}
  - { sql: "${dump}", on: replica }
  - sql: ${load}
  - { sql: SELECT * FROM sales.orders, rows: [1] }
