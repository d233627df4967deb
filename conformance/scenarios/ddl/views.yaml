name: Views are created, shown, altered and dropped
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE orders (id INT COMMENT 'the key', item STRING)
  - sql: CREATE VIEW everything AS SELECT * FROM orders
  - sql: CREATE VIEW big (n COMMENT 'number', what) COMMENT 'large ones' TBLPROPERTIES ('team'='bi') AS SELECT id, upper(item) FROM orders WHERE id > 10
  - sql: CREATE VIEW totals AS SELECT o.item, count(*), sum(id) AS total FROM orders o GROUP BY o.item
  - sql: CREATE VIEW IF NOT EXISTS big AS SELECT 1
    error: Table already exists
    note: "Differs: Apache 3.1.3 fails and HDP 3.1.5 replaces the view. hivesim leaves it alone, as documented."
  - sql: SHOW VIEWS
  - sql: SHOW VIEWS IN shop LIKE 'b*'
  - sql: SHOW TABLES
  - sql: DESCRIBE everything
  - sql: DESCRIBE big
  - sql: DESCRIBE totals
  - sql: DESCRIBE FORMATTED everything
    note: "Differs: HDP 3.1.5 has other labels for a view's text, and no \"Rewrite Enabled\"."
  - sql: SHOW CREATE TABLE everything
  - sql: SHOW CREATE TABLE totals
    note: &viewtext "Differs: Not emulated: quoting and qualifying every name in a view's text. hivesim also prints the comments, so that the text makes the same view again."
  - sql: SHOW CREATE TABLE big
    note: *viewtext
  - sql: SHOW TBLPROPERTIES big
  - sql: SHOW COLUMNS IN big
  - sql: SELECT * FROM big
  - ls: /warehouse/tablespace/managed/hive/shop.db
  - sql: ALTER TABLE orders ADD COLUMNS (price INT)
  - sql: SELECT * FROM everything
  - sql: CREATE OR REPLACE VIEW everything AS SELECT * FROM orders
  - sql: DESCRIBE everything
  - sql: ALTER VIEW big AS SELECT 1 AS one
  - sql: DESCRIBE big
  - sql: ALTER VIEW big SET TBLPROPERTIES ('tier'='1')
  - sql: ALTER VIEW big UNSET TBLPROPERTIES ('team')
  - sql: SHOW TBLPROPERTIES big
  - sql: ALTER VIEW big RENAME TO small
  - sql: DROP VIEW totals
  - sql: DROP VIEW IF EXISTS totals
  - sql: DROP VIEW IF EXISTS orders
  - sql: DROP TABLE IF EXISTS small
  - sql: SHOW TABLES
  - sql: DROP TABLE orders
  - sql: SELECT * FROM everything
    error: Table not found 'orders'
