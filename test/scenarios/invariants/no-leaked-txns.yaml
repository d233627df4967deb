name: A timeout that logs no ABORT_TXN breaks no-leaked-txns
clusters:
  source: { quirks: { HIVE-27797: true } }
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: INSERT INTO shop.orders VALUES (2)
    as: etl
    hold: txn.commit
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - kill: etl
  - advance: 1h
  - sql: INSERT INTO shop.orders VALUES (3)
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
    breaks: [no-leaked-txns]
  - { health: shop, on: replica, rows: [{ open_replayed_txns: 1 }] }
