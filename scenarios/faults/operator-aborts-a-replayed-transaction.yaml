name: Aborting a replayed transaction wedges the load
about: >-
  It looks stale in SHOW TRANSACTIONS, but its commit is still to come. Once it is aborted every retry fails,
  and the only remedy is a new bootstrap.
covers: [A11, A12, R5]
breaks: [write-ids]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: INSERT INTO sales.orders VALUES (1)
    as: etl
    hold: txn.commit
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: one
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
  - metastore: SELECT RTM_TARGET_TXN_ID FROM REPL_TXN_MAP WHERE RTM_SRC_TXN_ID = ${etl.txn}
    on: replica
    save: replayed
  - note: This is the mistake.
    sql: ABORT TRANSACTIONS ${replayed}
    on: replica
  - continue: etl
  - sql: REPL DUMP sales FROM ${one.last_repl_id}
    save: two
  - sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
    error: 10263
  - note: The initiator purges the aborted transaction, as it has no component. The files that the load copied surface.
    advance: 10m
  - sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
    error: 10262
  - sql: DROP DATABASE sales CASCADE
    on: replica
  - metastore: SELECT count(*) FROM REPL_TXN_MAP
    on: replica
    rows: [0]
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - diff: sales
    rows: []
