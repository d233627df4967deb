name: A database pattern covers the databases that it matches, and no other
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE DATABASE salaries WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE DATABASE web;
      CREATE TABLE sales.t (id INT);
      CREATE TABLE salaries.t (id INT);
      CREATE TABLE web.t (id INT);
  - { sql: "REPL DUMP `sal*`", save: boot }
  - { sql: "REPL LOAD FROM '${boot.dump_dir}'", on: replica }
  - sql: |
      INSERT INTO sales.t VALUES (1);
      INSERT INTO salaries.t VALUES (2);
      INSERT INTO web.t VALUES (3);
  - { sql: "REPL DUMP `sales|salar*` FROM ${boot.last_repl_id}", save: inc }
  - { sql: "REPL LOAD FROM '${inc.dump_dir}'", on: replica }
  - { sql: SHOW DATABASES, on: replica, rows: [default, salaries, sales] }
  - { sql: SELECT id FROM sales.t UNION ALL SELECT id FROM salaries.t, on: replica, rows: [1, 2] }
  - { sql: "REPL DUMP `sales|web`", error: 20020 }
