name: A CTAS survives a crash between its table and its stamp
about: >-
  Its write id is allocated before its table exists. The retried CREATE_TABLE keeps that id, so the rows show at
  the commit.
covers: [R2]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1), (2);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: CREATE TABLE sales.copy AS SELECT * FROM sales.orders
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: inc
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
    fault: { at: load.stamp, table: copy }
    error: true
  - sql: SELECT * FROM sales.copy
    on: replica
    rows: []
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.copy
    on: replica
    rows: [1, 2]
