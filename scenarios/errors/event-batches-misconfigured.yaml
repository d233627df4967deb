name: The settings of a Hive 4 dump's event batches do not fit
about: >-
  hive.repl.approx.max.load.tasks is also the number of events in a batch, so it cannot be 0. And a dump that resumes
  must keep the hive.repl.batch.incremental.events of its first attempt.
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
      INSERT INTO sales.orders VALUES (1);
  - repeat: 2
    steps:
      - sql: REPL DUMP sales
      - { sql: REPL LOAD sales INTO sales, on: replica }
  - sql: INSERT INTO sales.orders VALUES (2)
  - sql: REPL DUMP sales WITH ('hive.repl.approx.max.load.tasks'='0')
    error: cannot be set to zero since batching is enabled
    symptom: true
  - note: Give it a positive value.
    remedy: setting
    sql: REPL DUMP sales WITH ('hive.repl.approx.max.load.tasks'='2')
    count: 1
  - note: The next dump fails half way.
    sql: REPL LOAD sales INTO sales
    on: replica
  - sql: INSERT INTO sales.orders VALUES (3)
  - { sql: REPL DUMP sales, fault: { at: dump.event, table: orders, kind: error }, error: true }
  - sql: REPL DUMP sales WITH ('hive.repl.batch.incremental.events'='false')
    error: Failed to resume from previous dump
    symptom: true
  - note: Finish the dump with the value that the message names.
    remedy: setting
    sql: REPL DUMP sales WITH ('hive.repl.batch.incremental.events'='true')
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - { diff: sales, rows: [] }
