name: A table that is dropped on the replica breaks converges
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: DROP TABLE shop.orders
    on: replica
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
    breaks: [converges]
  - { diff: shop, rows: [[orders, missing]] }
