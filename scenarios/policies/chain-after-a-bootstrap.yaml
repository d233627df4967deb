name: After a bootstrap into the middle of a chain, the replica downstream needs one too
about: >
  The files of a bootstrapped ACID table are copied without a logged write. The cluster downstream
  hears that the table was created, and never of its rows.
covers: [A12]
clusters: { london: {}, dublin: {}, oslo: {} }
ignores: [converges, point-in-time]
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      CREATE TABLE sales.refunds (id INT);
      INSERT INTO sales.refunds VALUES (7);
  - { policy: first, database: sales, tables: orders }
  - replicate: first
  - { policy: second, database: sales, from: dublin, to: oslo }
  - replicate: second
  - note: A wider pattern bootstraps refunds into the middle cluster.
    policy: first
    tables: null
  - replicate: first
  - { sql: SELECT * FROM sales.refunds, on: dublin, rows: [7] }
  - replicate: second
  - ask: That run succeeded. What does the last cluster hold?
    sql: SELECT * FROM sales.refunds
    on: oslo
    rows: []
  - note: The remedy is a bootstrap downstream.
    sql: DROP DATABASE sales CASCADE
    on: oslo
  - replicate: second
  - { sql: SELECT * FROM sales.refunds, on: oslo, rows: [7] }
