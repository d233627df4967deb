name: Compaction merges small files and keeps every row's identity
about: >-
  Each write adds a directory. A minor compaction merges the deltas, a major one applies the deletes
  and writes a base, and the cleaner removes what they replace.
covers: [A4]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT, item STRING);
  - sql: |
      INSERT INTO sales.orders VALUES (1, 'tea'), (2, 'jam');
      INSERT INTO sales.orders VALUES (3, 'oil');
      DELETE FROM sales.orders WHERE id = 1;
  - ls: /warehouse/tablespace/managed/hive/sales.db/orders
    rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000, delete_delta_0000003_0000003_0000]
  - note: The statement only queues a request. AND WAIT returns when a worker has written its output.
    sql: ALTER TABLE sales.orders COMPACT 'minor' AND WAIT
  - sql: SHOW COMPACTIONS
    contains: [{ tabname: orders, type: MINOR, state: ready for cleaning }]
  - advance: 10s
  - note: A minor compaction keeps the deletes apart, as they may name rows in a base.
    ls: /warehouse/tablespace/managed/hive/sales.db/orders
    rows: [delta_0000001_0000003, delete_delta_0000001_0000003]
  - sql: ALTER TABLE sales.orders COMPACT 'major'
  - advance: 10s
  - ls: /warehouse/tablespace/managed/hive/sales.db/orders
    rows: [base_0000003]
  - ask: Order 2 was the second row of write id 1. What is its ROW__ID now?
    sql: SELECT ROW__ID FROM sales.orders WHERE id = 2
    rows: ['{"writeid":1,"bucketid":536870912,"rowid":1}']
