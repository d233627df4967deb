name: A transaction that times out on the source ends on the replica too
about: >-
  In Hive as documented the reaper logs an ABORT_TXN. Compare quirks/HIVE-27797.yaml.
covers: [A5]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: INSERT INTO sales.orders VALUES (1)
    fault: txn.commit
    error: true
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: one
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
  - health: sales
    on: replica
    rows: [{ open_replayed_txns: 1 }]
  - advance: 10m
  - sql: REPL DUMP sales FROM ${one.last_repl_id}
    save: two
  - sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
  - health: sales
    on: replica
    rows: [{ open_replayed_txns: 0 }]
