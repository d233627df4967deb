name: Changes during a bootstrap dump break nothing
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
      CREATE TABLE shop.sales (id INT) PARTITIONED BY (day STRING);
      INSERT INTO shop.sales PARTITION (day) VALUES (1, 'mon'), (2, 'tue');
  - sql: REPL DUMP shop
    as: dumper
    hold: { at: dump.table, nth: 2 }
  - sql: |
      DELETE FROM shop.sales WHERE id = 1;
      ALTER TABLE shop.sales ADD COLUMNS (note STRING);
      INSERT INTO shop.orders VALUES (2);
      DROP TABLE shop.orders;
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - { continue: dumper, save: dump }
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - { diff: shop, rows: [] }
