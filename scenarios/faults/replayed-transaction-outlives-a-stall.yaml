name: A replayed transaction never times out
about: >-
  The load that opened it may be dead for hours. A retry finds it still open, and completes it.
covers: [A11]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: INSERT INTO sales.orders VALUES (1)
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: inc
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
    fault: load.commit-txn
    error: true
  - advance: 6h
  - note: The reaper has taken the dead load's own transaction, and left the replayed one.
    metastore: SELECT TXN_TYPE FROM TXNS WHERE TXN_STATE = 'o'
    on: replica
    rows: [1]
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: []
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [1]
