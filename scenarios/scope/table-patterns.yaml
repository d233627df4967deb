name: A policy can cover some of a database's tables
about: >-
  A rename out of the pattern drops the table on the replica, and a rename into it bootstraps the table. REPLACE
  does the same for a new pattern.
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.eu_orders (id INT);
      CREATE TABLE sales.eu_tmp (id INT);
      CREATE TABLE sales.us_orders (id INT);
      CREATE TABLE sales.staging (id INT);
      INSERT INTO sales.staging VALUES (1);
      INSERT INTO sales.us_orders VALUES (2);
  - sql: REPL DUMP sales.'eu_.*'.'.*_tmp'
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: SHOW TABLES IN sales
    on: replica
    rows: [eu_orders]
  - sql: |
      ALTER TABLE sales.eu_orders RENAME TO sales.archive;
      ALTER TABLE sales.staging RENAME TO sales.eu_returns;
      INSERT INTO sales.eu_returns VALUES (3);
  - sql: REPL DUMP sales.'eu_.*'.'.*_tmp' FROM ${boot.last_repl_id}
    save: one
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
  - ls: ${one.dump_dir}/_bootstrap/sales
    rows: [eu_returns]
  - sql: SELECT * FROM sales.eu_returns
    on: replica
    rows: [1, 3]
  - note: Hive remembers no policy, so a new pattern must name the old one.
    sql: REPL DUMP sales.'us_.*' REPLACE sales.'eu_.*'.'.*_tmp' FROM ${one.last_repl_id}
    save: two
  - sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
  - sql: SHOW TABLES IN sales
    on: replica
    rows: [us_orders]
  - sql: SELECT * FROM sales.us_orders
    on: replica
    rows: [2]
