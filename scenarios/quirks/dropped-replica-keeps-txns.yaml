name: Replayed transactions outlast their replica
about: >-
  They never time out, and no load will end them. They keep the initiator from trimming TXN_TO_WRITE_ID, and every
  bootstrap dump on that cluster waits for them. Abort them by hand, best just before the drop.
covers: [dropped-replica-keeps-txns]
clusters:
  source: {}
  replica: { quirks: { dropped-replica-keeps-txns: true } }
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
  - sql: DROP DATABASE sales CASCADE
    on: replica
    breaks: [no-leaked-txns]
  - continue: etl
  - advance: 1d
  - metastore: SELECT count(*) FROM TXNS WHERE TXN_STATE = 'o'
    on: replica
    rows: [1]
    symptom: true
  - diagnosis: The map has open transactions for the dropped database.
    metastore: |
      SELECT RTM_TARGET_TXN_ID FROM REPL_TXN_MAP JOIN TXNS ON TXN_ID = RTM_TARGET_TXN_ID
      WHERE RTM_REPL_POLICY = 'sales.*' AND TXN_STATE = 'o'
    on: replica
    save: leaked
    count: 1
  - sql: ABORT TRANSACTIONS ${leaked}
    on: replica
    remedy: statement
  - metastore: SELECT count(*) FROM TXNS WHERE TXN_STATE = 'o'
    on: replica
    rows: [0]
  - note: A new bootstrap then works as usual.
    sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [1]
  - note: The new replica has a replayed transaction open, and is to be dropped too.
    sql: INSERT INTO sales.orders VALUES (2)
    as: slow
    hold: txn.commit
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: two
  - sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
  - metastore: |
      SELECT RTM_TARGET_TXN_ID FROM REPL_TXN_MAP JOIN TXNS ON TXN_ID = RTM_TARGET_TXN_ID
      WHERE RTM_REPL_POLICY = 'sales.*' AND TXN_STATE = 'o'
    on: replica
    save: replayed
    count: 1
  - note: Abort the database's open replayed transactions just before the drop.
    sql: ABORT TRANSACTIONS ${replayed}
    on: replica
    remedy: prevention
  - sql: DROP DATABASE sales CASCADE
    on: replica
  - metastore: SELECT count(*) FROM TXNS WHERE TXN_STATE = 'o'
    on: replica
    rows: [0]
