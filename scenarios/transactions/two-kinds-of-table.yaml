name: Full ACID and insert-only tables
about: >-
  On HDP 3 every managed table is transactional. An ORC table is full ACID and takes every kind of write. A
  table in any other format is insert-only.
covers: [A1]
steps:
  - sql: |
      CREATE TABLE orders (id INT, item STRING);
      CREATE TABLE clicks (id INT) STORED AS TEXTFILE;
  - sql: SHOW TBLPROPERTIES orders('transactional_properties')
    contains: [{ prpt_name: default }]
  - sql: SHOW TBLPROPERTIES clicks('transactional_properties')
    contains: [{ prpt_name: insert_only }]
  - note: Each write takes the table's next write id and adds directories. No file is ever changed.
    sql: |
      INSERT INTO orders VALUES (1, 'tea'), (2, 'jam');
      UPDATE orders SET item = 'oat' WHERE id = 2;
      DELETE FROM orders WHERE id = 1;
      MERGE INTO orders USING (SELECT 3 AS id) AS fresh ON orders.id = fresh.id
        WHEN NOT MATCHED THEN INSERT VALUES (fresh.id, 'rye');
  - ls: /warehouse/tablespace/managed/hive/orders
    rows:
      - delta_0000001_0000001_0000
      - delete_delta_0000002_0000002_0000
      - delta_0000002_0000002_0000
      - delete_delta_0000003_0000003_0000
      - delta_0000004_0000004_0000
  - sql: SELECT * FROM orders
    rows: [[2, oat], [3, rye]]
  - note: An insert-only table has no row ids, so nothing can name a row to delete.
    sql: DELETE FROM clicks
    error: 10414
  - sql: CREATE TABLE notes (id INT) STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true')
    error: ACID compliant format
