name: A batch that commits without files breaks point-in-time
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - { stream: clicks, table: shop.orders, batch-size: 2, write: [2], end: commit }
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
    breaks: [point-in-time, converges]
