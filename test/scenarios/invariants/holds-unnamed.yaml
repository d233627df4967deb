name: A load that names no database, and an older dump loaded again, break nothing
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
      CREATE TABLE shop.sales (id INT) PARTITIONED BY (day STRING);
      INSERT INTO shop.sales PARTITION (day) VALUES (1, 'mon'), (2, 'tue');
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD FROM '${dump.dump_dir}'
    on: replica
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD FROM '${dump.dump_dir}'
    on: replica
  - sql: |
      INSERT INTO shop.sales PARTITION (day) VALUES (3, 'mon'), (4, 'wed');
      UPDATE shop.sales SET id = id + 10 WHERE id < 3;
      ALTER TABLE shop.sales ADD COLUMNS (note STRING);
      ALTER TABLE shop.sales PARTITION (day='tue') RENAME TO PARTITION (day='fri');
      ALTER TABLE shop.sales DROP PARTITION (day='wed');
      CREATE TABLE shop.copy AS SELECT * FROM shop.orders;
      ALTER TABLE shop.orders RENAME TO shop.old;
      CREATE TABLE shop.orders (item STRING) STORED AS TEXTFILE;
      INSERT INTO shop.orders VALUES ('tea');
      TRUNCATE TABLE shop.sales;
      INSERT OVERWRITE TABLE shop.old VALUES (9);
      DROP TABLE shop.copy;
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD FROM '${dump.dump_dir}'
    on: replica
  - { diff: shop, rows: [] }
  - sql: INSERT INTO shop.old VALUES (10)
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: next
  - sql: REPL LOAD FROM '${next.dump_dir}'
    on: replica
  - sql: REPL LOAD FROM '${dump.dump_dir}'
    on: replica
  - { diff: shop, rows: [] }
