name: Events expire, but a slow transaction keeps its files
about: >-
  A dump that needs an expired event fails with 20016. A transaction's write log rows live as long as its commit
  event, however long ago it wrote.
covers: [R6, A12]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: INSERT INTO sales.orders VALUES (1)
    as: slow
    hold: txn.commit
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: inc
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
  - repeat: 3
    steps:
      - advance: 12h
      - sql: REPL DUMP sales FROM ${inc.last_repl_id}
        save: inc
      - sql: REPL LOAD sales FROM '${inc.dump_dir}'
        on: replica
  - note: It commits a day and a half after it wrote.
    continue: slow
  - sql: REPL DUMP sales FROM ${inc.last_repl_id}
    save: inc
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [1]
  - advance: 2d
  - sql: REPL DUMP sales FROM ${inc.last_repl_id}
    error: 20016
