name: The end of a chain is held to the middle, under other names
clusters: { source: {}, replica: {}, third: {} }
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
      CREATE TABLE shop.sales (id INT) PARTITIONED BY (day STRING);
      INSERT INTO shop.sales PARTITION (day) VALUES (1, 'mon'), (2, 'tue');
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD mirror FROM '${dump.dump_dir}'
    on: replica
  - sql: REPL DUMP shop FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD mirror FROM '${dump.dump_dir}'
    on: replica
  - sql: ALTER DATABASE mirror SET DBPROPERTIES ('repl.source.for'='archive')
    on: replica
  - sql: REPL DUMP mirror
    on: replica
    save: hop
  - sql: REPL LOAD archive FROM '${hop.dump_dir}'
    on: third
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
  - sql: REPL LOAD mirror FROM '${dump.dump_dir}'
    on: replica
  - sql: REPL DUMP mirror FROM ${hop.last_repl_id}
    on: replica
    save: hop
  - sql: REPL LOAD archive FROM '${hop.dump_dir}'
    on: third
  - { diff: shop, to: third, into: archive, rows: [] }
  - sql: dfs -rm -r /warehouse/tablespace/managed/hive/archive.db/orders/delta_0000001_0000001_0000
    on: third
    breaks: [point-in-time]
