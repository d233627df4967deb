name: A load that crashes is finished by a retry
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea'), (2, 'jam');
  - { sql: REPL DUMP sales, save: boot }
  - { sql: "REPL LOAD sales FROM '${boot.dump_dir}'", on: replica, fault: load.copy-file, error: true }
  - { sql: REPL STATUS sales, on: replica, rows: [null] }
  - { sql: "REPL LOAD sales FROM '${boot.dump_dir}'", on: replica }
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [[1, tea], [2, jam]] }
