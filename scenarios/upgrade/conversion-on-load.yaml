name: A replica on HDP 3 converts the plain tables of an HDP 2.6.5 source as it loads them
about: >
  HDP 3 allows no managed table that is not transactional. So a load makes each one full ACID or
  insert-only, and turns each of its events into a transaction of the replica's own.
covers: [U1]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-3.1 }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.items (id INT) STORED AS ORC;
      CREATE TABLE sales.notes (id INT);
      INSERT INTO sales.items VALUES (1);
      INSERT INTO sales.notes VALUES (1);
  - { policy: dr, database: sales }
  - replicate: dr
  - { sql: SHOW TBLPROPERTIES sales.items, on: replica, contains: [[transactional_properties, default]] }
  - { sql: SHOW TBLPROPERTIES sales.notes, on: replica, contains: [[transactional_properties, insert_only]] }
  - sql: |
      INSERT INTO sales.items VALUES (2);
      INSERT OVERWRITE TABLE sales.notes SELECT 3;
  - replicate: dr
  - { ls: /apps/hive/warehouse/sales.db/items, rows: [000000_0, 000000_0_copy_1] }
  - note: The bootstrap's files are a base with write id 1, and an insert is a delta.
    ls: /warehouse/tablespace/managed/hive/sales.db/items
    on: replica
    rows: [base_0000001, delta_0000002_0000002_0000]
  - note: An overwrite is a new base.
    ls: /warehouse/tablespace/managed/hive/sales.db/notes
    on: replica
    rows: [base_0000001, base_0000002]
  - { diff: sales, rows: [] }
