name: Bootstrap, then incremental
about: >-
  A bootstrap copies a database as it is. Each incremental dump then carries the events since. The replica ends
  up with the source's write ids, and so with the same directories.
covers: [A5]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT, item STRING, total DECIMAL(10,2));
      CREATE TABLE sales.clicks (id INT) PARTITIONED BY (day STRING) STORED AS TEXTFILE;
      INSERT INTO sales.orders VALUES (1, 'tea', 4.5), (2, 'jam', 3.25);
      INSERT INTO sales.clicks PARTITION (day='mon') VALUES (1), (2);
  - sql: REPL DUMP sales
    save: boot
  - note: A dump holds definitions and lists of files, but no data.
    ls: ${boot.dump_dir}/sales/clicks
    rows: [_metadata, day=mon]
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: REPL STATUS sales
    on: replica
    rows: ["${boot.last_repl_id}"]
  - sql: |
      UPDATE sales.orders SET total = total * 2 WHERE id = 1;
      INSERT OVERWRITE TABLE sales.clicks PARTITION (day='mon') VALUES (3);
      INSERT INTO sales.clicks VALUES (4, 'tue');
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: inc
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
  - note: Loading a dump again changes nothing.
    sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea, 9.00], [2, jam, 3.25]]
  - ls: /warehouse/tablespace/managed/hive/sales.db/clicks/day=mon
    on: replica
    rows: [delta_0000001_0000001_0000, base_0000002]
  - diff: sales
    rows: []
