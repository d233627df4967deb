name: A commit that is taken back before its stamp breaks monotonic
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: INSERT INTO shop.orders VALUES (2)
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
    as: load
    hold: load.commit-txn
  - { continue: load, hold: load.stamp }
  - sql: SELECT * FROM shop.orders
    on: replica
    rows: [1, 2]
  - sql: dfs -rm -r /warehouse/tablespace/managed/hive/shop.db/orders/delta_0000002_0000002_0000
    on: replica
    breaks: [monotonic]
  - kill: load
