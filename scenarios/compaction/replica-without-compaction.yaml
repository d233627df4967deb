name: A replica that does not compact grows, slows down and times out
about: >-
  The harm of leaving the compactor off on a replica. Each query pays for the files that it opens and
  for the rows in the transaction tables, and both grow with every replicated write.
covers: [A10]
clusters:
  source: {}
  replica:
    conf: { hive.compactor.initiator.on: false, hive.query.timeout.seconds: 30s }
    cost: { per-file: 1s, per-backend-row: 100ms }
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT, item STRING);
  - sql: REPL DUMP sales
    save: dump
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - repeat: 15
    steps:
      - sql: INSERT INTO sales.orders VALUES (${i}, 'tea')
  - sql: REPL DUMP sales FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - advance: 1h
  - health: sales
    on: replica
    rows: [{ deltas: 15, backend_rows: { ge: 30 } }]
  - note: The query is slow already. After 15 seconds it is still opening files.
    sql: SELECT count(DISTINCT item), count(*) FROM sales.orders
    on: replica
    as: report
  - advance: 15s
  - status: report
    rows: [waiting]
  - continue: report
    rows: [[1, 15]]
  - repeat: 15
    steps:
      - sql: INSERT INTO sales.orders VALUES (${i}, 'tea')
  - sql: REPL DUMP sales FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - advance: 1h
  - note: The source has compacted, but that does nothing for the replica.
    health: sales
    on: replica
    rows: [{ deltas: 30, backend_rows: { ge: 60 } }]
  - ask: Does the query still finish within 30 seconds?
    sql: SELECT count(DISTINCT item), count(*) FROM sales.orders
    on: replica
    error: Query timed out
  - note: A bare count hides the trouble. It comes from the replicated statistics, and opens no file.
    sql: SELECT count(*) FROM sales.orders
    on: replica
    rows: [30]
  - note: The remedy is to run the compactor on the replica.
    configure: { hive.compactor.initiator.on: true }
    on: replica
  - advance: 15m
  - health: sales
    on: replica
    rows: [{ deltas: 0, backend_rows: 0 }]
  - sql: SELECT count(DISTINCT item), count(*) FROM sales.orders
    on: replica
    rows: [[1, 30]]
