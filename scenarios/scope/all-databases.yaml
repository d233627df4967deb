name: One dump can cover every database
about: >-
  Loaded with no name, each database keeps its own.
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
      ALTER DATABASE default SET DBPROPERTIES ('repl.source.for'='dr');
  - sql: REPL DUMP `*`
    save: boot
  - sql: REPL LOAD FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.users (id INT);
      INSERT INTO web.users VALUES (7);
      INSERT INTO sales.orders VALUES (1);
  - sql: REPL DUMP `*` FROM ${boot.last_repl_id}
    save: inc
  - sql: REPL LOAD FROM '${inc.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.users UNION ALL SELECT * FROM sales.orders
    on: replica
    rows: [1, 7]
