name: A transactional table cannot become another kind of table
about: >-
  Only a reader that knows its transactions can make sense of its files. With hive.strict.managed.tables, no managed
  table can be anything but transactional.
clusters: { source: {} }
steps:
  - sql: |
      CREATE TABLE orders (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE logs (id INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
      INSERT INTO orders VALUES (1);
  - sql: ALTER TABLE orders SET TBLPROPERTIES ('transactional'='false')
    error: Cannot change 'transactional' without 'transactional_properties'
    symptom: true
  - sql: ALTER TABLE logs SET TBLPROPERTIES ('transactional'='false', 'transactional_properties'='default')
    error: Cannot convert an ACID table to non-ACID
    symptom: true
  - sql: ALTER TABLE orders UNSET TBLPROPERTIES ('transactional')
    error: TBLPROPERTIES with 'transactional'='true' cannot be unset
    symptom: { codes: [40013] }
  - sql: ALTER TABLE orders SET TBLPROPERTIES ('EXTERNAL'='TRUE')
    error: cannot be converted to external table as it is transactional table
    symptom: { codes: [40013] }
  - sql: ALTER TABLE orders SET TBLPROPERTIES ('transactional_properties'='insert_only')
    error: TBLPROPERTIES with 'transactional_properties' cannot be altered after the table is created
    symptom: { codes: [40013] }
  - note: Copy the rows into a new table of the wanted kind.
    remedy: statement
    sql: |
      CREATE EXTERNAL TABLE plain_orders (id INT) STORED AS ORC;
      INSERT INTO plain_orders SELECT * FROM orders;
  - { sql: SELECT * FROM plain_orders, rows: [1] }
