name: A TRUNCATE that has not logged is excused until the table is overwritten
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: TRUNCATE TABLE shop.orders
    as: wipe
    hold: truncate.log
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - kill: wipe
  - advance: 1h
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - { diff: shop, rows: [[orders, rows]] }
  - sql: INSERT OVERWRITE TABLE shop.orders VALUES (5)
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - { diff: shop, rows: [] }
  - sql: dfs -rm -r /warehouse/tablespace/managed/hive/shop.db/orders/base_0000003
    on: replica
    breaks: [point-in-time]
