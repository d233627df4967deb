name: Without the pre-upgrade compaction, deleted rows return and updated rows appear twice
about: >
  ACID version 1 keeps updates and deletes as events inside delta directories, and its reader merges
  them by ROW__ID. Version 2 looks for deletes only in delete_delta directories, and has no update
  event. A major compaction before the upgrade leaves nothing but inserts, which both read alike.
clusters:
  careful: { version: hdp-2.6.5 }
  hasty: { version: hdp-2.6.5 }
vars:
  orders: |
    CREATE TABLE orders (id INT, item STRING) CLUSTERED BY (id) INTO 1 BUCKETS
      STORED AS ORC TBLPROPERTIES ('transactional'='true');
    INSERT INTO orders VALUES (1, 'tea'), (2, 'jam'), (3, 'rye');
    UPDATE orders SET item = 'oat' WHERE id = 2;
    DELETE FROM orders WHERE id = 3;
    SELECT * FROM orders;
steps:
  - { sql: "${orders}", on: careful, rows: [[1, tea], [2, oat]] }
  - { sql: "${orders}", on: hasty, rows: [[1, tea], [2, oat]] }
  - note: The delete is an event with operation 2, in a directory that is named like any insert's.
    cat: /apps/hive/warehouse/orders/delta_0000003_0000003_0000/bucket_00000
    on: hasty
    contains: ['{"operation":2,"originalTransaction":1,"bucket":0,"rowId":2,"currentTransaction":3,"row":null}']
  - { upgrade: careful, to: hdp-3.1 }
  - { ls: /warehouse/tablespace/managed/hive/orders, on: careful, rows: [base_0000003] }
  - { sql: SELECT * FROM orders, on: careful, rows: [[1, tea], [2, oat]] }
  - { upgrade: hasty, to: hdp-3.1, compact-first: false }
  - ask: No file has changed. What does the new reader make of them?
    sql: SELECT * FROM orders
    on: hasty
    rows: [[1, tea], [2, jam], [2, oat], [3, rye]]
  - note: A compaction comes too late now. It reads by the new rules, and makes the damage permanent.
    sql: ALTER TABLE orders COMPACT 'major' AND WAIT
    on: hasty
  - { sql: SELECT * FROM orders, on: hasty, rows: [[1, tea], [2, jam], [2, oat], [3, rye]] }
