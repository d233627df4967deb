steps:
  - sql: CREATE DATABASE sales; CREATE TABLE sales.orders (item STRING)
  - { sql: INSERT INTO sales.orders VALUES ('tea'), fault: { at: txn.commit, kind: error }, error: true }
  - sql: INSERT INTO sales.orders VALUES ('jam')
  - { policy: dr, database: sales }
  - replicate: dr
