name: The retry of a load drops a table that has nothing to do with replication
about: >-
  A CREATE_TABLE event that finds its table on the replica drops it first. Hive gives that drop no database, so it hits
  the table of that name in the database that the load's session is in.
covers: [create-event-drops-namesake]
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { create-event-drops-namesake: true }
steps:
  - sql: CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: REPL DUMP sales
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - note: The replica's cluster has tables of its own.
    sql: |
      CREATE TABLE default.orders (id INT);
      CREATE TABLE default.items (id INT);
    on: replica
  - sql: CREATE TABLE sales.orders (id INT)
  - sql: REPL DUMP sales
  - note: The load dies once it has created sales.orders.
    sql: REPL LOAD sales INTO sales
    on: replica
    fault: { at: load.stamp, nth: 2 }
    error: true
  - { sql: REPL LOAD sales INTO sales, on: replica, breaks: [contained] }
  - ask: The retry has succeeded. Which tables has the database default?
    sql: SHOW TABLES IN default
    on: replica
    rows: [items]
    symptom: true
  - diagnosis: The replica logged the drop of a table just after a load had created its namesake.
    metastore: SELECT EVENT_TYPE, DB_NAME FROM NOTIFICATION_LOG WHERE TBL_NAME = 'orders' ORDER BY EVENT_ID
    on: replica
    contains: [[CREATE_TABLE, sales], [DROP_TABLE, default]]
  - note: In a database without tables, a load finds nothing to drop.
    remedy: prevention
    sql: CREATE DATABASE loading; USE loading
    on: replica
  - sql: CREATE TABLE sales.items (id INT)
  - sql: REPL DUMP sales
  - sql: REPL LOAD sales INTO sales
    on: replica
    fault: { at: load.stamp, nth: 2 }
    error: true
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - { sql: SHOW TABLES IN default, on: replica, rows: [items] }
