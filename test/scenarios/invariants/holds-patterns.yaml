name: Tables that are renamed into and out of the patterns break nothing
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
      CREATE TABLE shop.sales (id INT) PARTITIONED BY (day STRING);
      INSERT INTO shop.sales PARTITION (day) VALUES (1, 'mon'), (2, 'tue');
      CREATE TABLE shop.spare AS SELECT 5 AS id;
  - sql: REPL DUMP shop.'orders|old'
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: REPL DUMP shop.'orders|old' FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: |
      ALTER TABLE shop.orders RENAME TO shop.gone;
      ALTER TABLE shop.spare RENAME TO shop.orders;
      INSERT INTO shop.orders VALUES (6);
      ALTER TABLE shop.orders RENAME TO shop.old;
  - sql: REPL DUMP shop.'orders|old' FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: REPL DUMP shop.'orders|old' FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - { diff: shop, rows: [[gone, missing], [sales, missing]] }
  - sql: DELETE FROM shop.old
    on: replica
    breaks: [point-in-time]
