name: Change management keeps what the source has dropped, for a day
about: >-
  A load fetches files from the source, which may have dropped them since the dump. They wait in the CM root
  until its retention ends. After that only a new bootstrap helps.
covers: [A12]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      INSERT INTO sales.orders VALUES (1);
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: one
  - sql: TRUNCATE TABLE sales.orders
  - ls: /apps/hive/cmroot
    count: 2
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [1]
  - sql: |
      INSERT INTO sales.orders VALUES (2);
      TRUNCATE TABLE sales.orders;
      INSERT INTO sales.orders VALUES (3);
  - sql: REPL DUMP sales FROM ${one.last_repl_id}
    save: two
  - note: The sweep does not ask how far the replica has come.
    advance: 26h
  - sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
    error: 20018
  - note: No retry can bring the file back.
    sql: DROP DATABASE sales CASCADE
    on: replica
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [3]
