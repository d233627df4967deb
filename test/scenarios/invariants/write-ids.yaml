name: A commit of what an operator aborted on the replica breaks write-ids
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
  - metastore: SELECT RTM_TARGET_TXN_ID FROM REPL_TXN_MAP WHERE RTM_SRC_TXN_ID = ${etl.txn}
    on: replica
    save: replayed
  - sql: ABORT TRANSACTIONS ${replayed}
    on: replica
  - { continue: etl, breaks: [write-ids] }
