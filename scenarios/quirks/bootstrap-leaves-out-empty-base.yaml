name: A row that a TRUNCATE hides on the source shows on a new replica
about: >-
  On Hive 4 a TRUNCATE does not wait for an insert. Its empty base hides the insert's rows, also when they are
  committed later. A bootstrap copies only visible files, and that base has none.
covers: [bootstrap-leaves-out-empty-base]
clusters:
  source: { version: hive-4.0, quirks: { bootstrap-leaves-out-empty-base: true } }
  replica: { version: hive-4.0, quirks: { unacknowledged-bootstrap-is-stuck: false } }
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - { sql: INSERT INTO sales.orders VALUES (1), as: etl, hold: txn.commit }
  - sql: TRUNCATE TABLE sales.orders
  - { policy: dr, database: sales }
  - note: The bootstrap waits for the insert, whose commit is then replayed.
    replicate: dr
    as: first-run
  - continue: etl
  - { continue: first-run, breaks: [committed-only, point-in-time, converges] }
  - { sql: SELECT * FROM sales.orders, rows: [] }
  - ask: Is the replica's table empty too?
    sql: SELECT * FROM sales.orders
    on: replica
    rows: [1]
    symptom: true
  - diagnosis: The replica has no base.
    sql: dfs -ls /warehouse/tablespace/managed/hive/sales.db/orders/base_*
    on: replica
    error: true
  - { sql: INSERT OVERWRITE TABLE sales.orders SELECT * FROM sales.orders, remedy: repair }
  - replicate: dr
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [] }
