name: The first run after the upgrade brings the ACID tables
about: >
  The replica has never seen the source's ACID tables, so their events would mean nothing to it.
  The policy notices that the source runs Hive 3, and passes hive.repl.bootstrap.acid.tables once.
covers: [U3]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-3.1 }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT, item STRING) CLUSTERED BY (id) INTO 2 BUCKETS
        STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO sales.orders VALUES (1, 'tea'), (2, 'jam'), (3, 'rye');
      UPDATE sales.orders SET item = 'oat' WHERE id = 2;
      DELETE FROM sales.orders WHERE id = 3;
  - { policy: dr, database: sales }
  - replicate: dr
  - { diff: sales, rows: [[orders, missing]] }
  - note: This is how the policy tells the versions apart.
    sql: SET hive.repl.bootstrap.acid.tables
    rows: [hive.repl.bootstrap.acid.tables is undefined]
  - note: The upgrade compacts the update and the delete away, and makes the next transaction id the next write id.
    upgrade: source
    to: hdp-3.1
  - { sql: SET hive.repl.bootstrap.acid.tables, rows: [hive.repl.bootstrap.acid.tables=false] }
  - sql: INSERT INTO sales.orders VALUES (4, 'fig')
  - ls: /warehouse/tablespace/managed/hive/sales.db/orders
    rows: [base_0000003, delta_0000004_0000004_0000]
  - replicate: dr
  - ask: Nobody has touched the policy. Which orders has the replica?
    sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea], [2, oat], [4, fig]]
  - note: From now on the table's transactions are replayed. This one deletes a row that Hive 1.2 wrote.
    sql: DELETE FROM sales.orders WHERE id = 2
  - replicate: dr
  - { sql: SELECT id FROM sales.orders, on: replica, rows: [1, 4] }
