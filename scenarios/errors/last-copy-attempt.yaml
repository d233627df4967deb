name: A Hive 4 load could not copy a file until its last attempt
about: >-
  A load tries each copy five times within two seconds, and verifies one attempt at the start of the next. So it fails
  after four errors, even if the fifth attempt puts the file in place.
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { unacknowledged-bootstrap-is-stuck: false }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      REPL DUMP sales;
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - sql: INSERT INTO sales.orders VALUES (1); REPL DUMP sales
  - sql: REPL LOAD sales INTO sales
    on: replica
    fault: { at: load.copy-file, kind: error, times: 4 }
    error: Replication file system operation retry expired
    symptom: { codes: [30047] }
  - diagnosis: The file has arrived.
    sql: dfs -ls /warehouse/tablespace/managed/hive/sales.db/orders/*/bucket_*
    on: replica
    count: 1
  - note: Load the same dump again.
    remedy: retry
    sql: REPL LOAD sales INTO sales
    on: replica
  - { diff: sales, rows: [] }
