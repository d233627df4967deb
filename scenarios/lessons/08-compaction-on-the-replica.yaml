name: The replica must compact for itself
about: >-
  Nobody writes to a replica, so switching off its compactor looks like a saving. Watch its queries
  slow down until they fail, while the source stays healthy.
covers: [A4, A10]
clusters:
  source: {}
  replica:
    conf: { hive.compactor.initiator.on: false, hive.query.timeout.seconds: 10s }
    cost: { per-file: 1s }
steps:
  - note: >-
      The compactor is the background service that merges deltas. On this replica it is off. To keep
      the lesson small, a query there needs a second for each file, and may take 10 seconds.
    sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for' = 'dr');
      CREATE TABLE sales.orders (id INT);
  - note: A policy, a job that dumps and loads, replicates the database.
    policy: dr
    database: sales
  - replicate: dr
  - note: The source takes twelve orders. Each adds a delta.
    repeat: 12
    steps:
      - sql: INSERT INTO sales.orders VALUES (${i})
  - note: Every 5 minutes the source's compactor looks for tables with more than ten deltas.
    advance: 10m
  - note: It has merged all twelve into one base.
    ls: /warehouse/tablespace/managed/hive/sales.db/orders
    rows: [base_0000012]
  - note: Only now does the policy run.
    replicate: dr
  - ask: Does the replica get the one base, or the twelve deltas?
    ls: /warehouse/tablespace/managed/hive/sales.db/orders
    on: replica
    count: 12
    lacks: [base_0000012]
  - note: >-
      The deltas. Compaction logs no event, so the replica never hears of it. The source had kept the
      old files for the replica, in a folder called the change management root.
  - ask: All the rows are there. Can you count them?
    sql: SELECT count(DISTINCT id) AS orders FROM sales.orders
    on: replica
    error: Query timed out
  - note: >-
      No. A query opens every delta, and each replicated write adds one more. The repair is to switch
      the replica's own compactor on.
    configure: { hive.compactor.initiator.on: true }
    on: replica
  - advance: 10m
  - ls: /warehouse/tablespace/managed/hive/sales.db/orders
    on: replica
    rows: [base_0000012]
  - sql: SELECT count(DISTINCT id) AS orders FROM sales.orders
    on: replica
    rows: [12]
  - note: "Remember: replication copies writes, and not the tidying up. Run the compactor on both clusters."
