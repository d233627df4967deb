name: An incremental dump can bootstrap the transactional tables again
about: >-
  Its events stop where its snapshot begins. A write that commits during the dump comes with the next one.
covers: [U3]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: INSERT INTO sales.orders VALUES (2)
  - sql: REPL DUMP sales FROM ${boot.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')
    as: dump
    hold: dump.table
  - sql: INSERT INTO sales.orders VALUES (3)
  - continue: dump
    save: acid
  - ls: ${acid.dump_dir}/_bootstrap/sales
    rows: [orders]
  - sql: REPL LOAD sales FROM '${acid.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [1, 2]
  - sql: REPL DUMP sales FROM ${acid.last_repl_id}
    save: next
  - sql: REPL LOAD sales FROM '${next.dump_dir}'
    on: replica
  - diff: sales
    rows: []
