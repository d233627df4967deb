name: health counts what the replica has yet to replay
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - { health: shop, on: replica, rows: [{ lag_events: 0, lag_seconds: 0, deltas: 1 }] }
  - sql: SELECT * FROM shop.orders
  - advance: 1m
  - sql: UPDATE shop.orders SET id = 2
  - advance: 90s
  - { health: shop, on: replica, rows: [{ lag_events: 4, lag_seconds: 90 }] }
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - health: shop
    on: replica
    rows: [{ lag_events: 0, lag_seconds: 0, open_replayed_txns: 0, deltas: 3, backend_rows: { gt: 0 } }]
  - { health: typo, error: 10072 }
