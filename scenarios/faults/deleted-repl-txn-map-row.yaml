name: Deleting a row of REPL_TXN_MAP loses a write without an error
about: >-
  The row pairs a source's open transaction with its copy on the replica. Without it the load skips the commit and
  succeeds, so the copy stays open for ever and its rows stay hidden.
breaks: [no-leaked-txns, converges, point-in-time]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - note: An insert is still open when the next dump is taken, so the load opens a copy of its transaction.
    sql: INSERT INTO sales.orders VALUES (1)
    as: etl
    hold: txn.commit
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: one
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
  - note: This is the mistake. An operator takes the row for a leftover.
    metastore: DELETE FROM REPL_TXN_MAP WHERE RTM_SRC_TXN_ID = ${etl.txn} RETURNING RTM_TARGET_TXN_ID
    on: replica
    save: copy
  - continue: etl
  - sql: REPL DUMP sales FROM ${one.last_repl_id}
    save: two
  - note: The load finds no transaction for the commit, skips it, and succeeds.
    sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
  - sql: SELECT id FROM sales.orders
    rows: [1]
  - sql: SELECT id FROM sales.orders
    on: replica
    rows: []
  - note: The reaper spares replayed transactions, so the copy is still open a day later.
    advance: 1d
  - metastore: SELECT TXN_STATE FROM TXNS WHERE TXN_ID = ${copy}
    on: replica
    rows: [o]
  - note: The remedy is to abort the copy, and to bootstrap again.
    sql: ABORT TRANSACTIONS ${copy}; DROP DATABASE sales CASCADE
    on: replica
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - diff: sales
    rows: []
