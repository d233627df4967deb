name: One database feeds two replicas, each at its own pace
about: The source knows nothing of how far its replicas have come, so one that is down holds up no other.
covers: [A5]
clusters: { source: {}, standby: {}, reports: {} }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
  - { policy: dr, database: sales, to: standby }
  - note: A replica can have another name.
    policy: analytics
    database: sales
    to: reports
    into: sales_copy
  - note: The source database lists both policies.
    metastore: SELECT PARAM_VALUE FROM DATABASE_PARAMS WHERE PARAM_KEY = 'repl.source.for'
    rows: ["dr,analytics"]
  - replicate: dr
  - replicate: analytics
  - stop: reports
  - sql: INSERT INTO sales.orders VALUES (1)
  - { replicate: analytics, error: the cluster is stopped }
  - replicate: dr
  - { sql: SELECT * FROM sales.orders, on: standby, rows: [1] }
  - start: reports
  - replicate: analytics
  - { sql: SELECT * FROM sales_copy.orders, on: reports, rows: [1] }
