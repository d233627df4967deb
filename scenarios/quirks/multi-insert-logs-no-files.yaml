name: The second clause of a multi-insert never reaches the replica
about: >-
  Each clause writes a delta with its own statement id. Hive looks for the second one's files under the first one's id,
  finds none, and logs none. The statement, the dump and the load all succeed.
covers: [multi-insert-logs-no-files]
clusters:
  source: { version: hive-4.0, quirks: { multi-insert-logs-no-files: true } }
  replica: { version: hive-4.0, conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" } }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT) PARTITIONED BY (wk INT);
      REPL DUMP sales;
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - sql: |
      FROM (SELECT 1 AS id) one
      INSERT INTO sales.orders PARTITION (wk=1) SELECT id
      INSERT INTO sales.orders PARTITION (wk=2) SELECT id + 1;
      REPL DUMP sales;
  - sql: REPL LOAD sales INTO sales
    on: replica
    breaks: [converges, point-in-time]
  - sql: SELECT id FROM sales.orders
    on: replica
    rows: [1]
    symptom: true
  - diagnosis: The source's write log has no row for the second partition.
    metastore: SELECT WNL_PARTITION FROM TXN_WRITE_NOTIFICATION_LOG
    rows: [wk=1]
  - note: Overwrite the partition on the source with its own rows, and replicate.
    remedy: statement
    sql: INSERT OVERWRITE TABLE sales.orders PARTITION (wk=2) SELECT id FROM sales.orders WHERE wk = 2; REPL DUMP sales
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - { diff: sales, rows: [] }
