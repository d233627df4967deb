name: On HDP 3.1.5, a multi-insert loses a later clause's rows only in an insert-only table
clusters:
  source: { version: hdp-3.1.5 }
  replica: { version: hdp-3.1.5 }
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.a (id INT) STORED AS TEXTFILE;
      CREATE TABLE sales.b (id INT);
      CREATE TABLE sales.c (id INT) STORED AS TEXTFILE;
  - { policy: dr, database: sales }
  - replicate: dr
  - sql: FROM (SELECT 1 AS id) one INSERT INTO sales.c SELECT 3 INSERT INTO sales.b SELECT 2 INSERT INTO sales.a SELECT 1
  - replicate: dr
    breaks: [converges, point-in-time]
  - sql: SELECT * FROM sales.a UNION ALL SELECT * FROM sales.b UNION ALL SELECT * FROM sales.c
    on: replica
    rows: [1, 2]
