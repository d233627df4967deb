name: A replica feeds another replica
about: Replay logs events of its own, so the middle cluster is a source like any other.
covers: [A5]
clusters: { london: {}, dublin: {}, oslo: {} }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea');
  - { policy: first, database: sales }
  - replicate: first
  - note: The second policy needs its source database, so it comes after the first bootstrap.
    policy: second
    database: sales
    from: dublin
    to: oslo
  - replicate: second
  - sql: UPDATE sales.orders SET item = 'jam'
  - replicate: first
  - { sql: SELECT * FROM sales.orders, on: oslo, rows: [[1, tea]] }
  - replicate: second
  - { sql: SELECT * FROM sales.orders, on: oslo, rows: [[1, jam]] }
