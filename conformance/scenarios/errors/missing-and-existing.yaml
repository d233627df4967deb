name: Objects that are missing, or are there already
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: CREATE TABLE shop.buyers (id INT)
  - sql: CREATE VIEW shop.ids AS SELECT id FROM shop.orders
  - { sql: CREATE DATABASE shop, error: Database shop already exists }
  - { sql: USE nowhere, error: "Database does not exist: nowhere" }
  - { sql: DESCRIBE DATABASE nowhere, error: "Database does not exist: nowhere" }
  - { sql: SHOW CREATE DATABASE nowhere, error: "Database does not exist: nowhere" }
  - { sql: ALTER DATABASE nowhere SET DBPROPERTIES ('a'='b'), error: "Database does not exist: nowhere" }
  - { sql: ALTER DATABASE shop SET LOCATION 'relative', error: Please specify a complete absolute uri }
  - { sql: SHOW TABLES IN nowhere, error: "Database does not exist: nowhere" }
  - { sql: SHOW VIEWS IN nowhere, error: "Database does not exist: nowhere" }
  - { sql: DROP DATABASE shop, error: Database shop is not empty. One or more tables exist }
  - { sql: DROP DATABASE default, error: Can not drop default database in catalog hive }
  - { sql: CREATE DATABASE `a-b`, error: is not a valid database name }
  - { sql: CREATE TABLE nowhere.orders (id INT), error: "Database does not exist: nowhere" }
  - { sql: CREATE TABLE shop.`a-b` (id INT), error: "[a-b]: is not a valid table name" }
  - { sql: CREATE TABLE shop.orders (id INT), error: Table hive.shop.orders already exists }
  - { sql: CREATE TABLE shop.orders AS SELECT 1 AS one, error: "Table already exists: shop.orders" }
  - { sql: CREATE TABLE shop.twin LIKE shop.absent, error: Table not found absent }
  - { sql: SELECT * FROM shop.absent, error: Line 1:14 Table not found 'absent' }
  - { sql: SELECT * FROM nowhere.orders, error: Line 1:14 Table not found 'orders' }
  - { sql: INSERT INTO shop.absent VALUES (1), error: Table not found }
  - { sql: DELETE FROM shop.absent, error: Table not found shop.absent }
  - { sql: DESCRIBE shop.absent, error: Table not found shop.absent }
  - { sql: DESCRIBE nowhere.orders, error: "Database does not exist: nowhere" }
  - { sql: DESCRIBE shop.orders absent, error: Error in getting fields from serde.Invalid Field absent }
  - { sql: SHOW CREATE TABLE shop.absent, error: Table not found shop.absent }
  - { sql: SHOW PARTITIONS shop.absent, error: Table not found shop.absent }
  - { sql: SHOW COLUMNS IN shop.absent, error: Table not found shop.absent }
  - { sql: SHOW TBLPROPERTIES shop.absent, error: Table not found shop.absent }
  - { sql: TRUNCATE TABLE shop.absent, error: Table not found shop.absent }
  - { sql: ALTER TABLE shop.absent ADD COLUMNS (n INT), error: Table not found shop.absent }
  - sql: ALTER TABLE shop.orders RENAME TO shop.buyers
    error: Unable to alter table. new table shop.buyers already exists
  - sql: ALTER TABLE shop.orders RENAME TO nowhere.orders
    error: Unable to alter table. Unable to change partition or table
  - sql: ALTER TABLE shop.orders UNSET TBLPROPERTIES ('absent')
    error: Please use the following syntax if not sure whether the property existed or not
  - { sql: CREATE VIEW shop.ids AS SELECT 1, error: "Table already exists: shop.ids" }
  - sql: CREATE OR REPLACE VIEW shop.orders AS SELECT 1
    error: "The following is an existing table, not a view: shop.orders"
  - sql: CREATE VIEW shop.pair (a, b) AS SELECT 1
    error: The number of columns produced by the SELECT clause does not match the number of column names
  - { sql: "CREATE VIEW shop.pair AS SELECT id, id FROM shop.orders", error: "Duplicate column name: id" }
  - { sql: ALTER VIEW shop.absent AS SELECT 1, error: Cannot ALTER VIEW AS SELECT if view currently does not exist }
  - { sql: ALTER VIEW shop.ids AS SELECT * FROM shop.ids, error: Recursive view shop.ids detected }
  - sql: ALTER VIEW shop.orders RENAME TO shop.other
    error: To alter a base table you need to use the ALTER TABLE command
  - { sql: ALTER TABLE shop.ids RENAME TO shop.other, error: To alter a view you need to use the ALTER VIEW command }
  - { sql: DROP TABLE shop.ids, error: Cannot drop a view with DROP TABLE }
  - { sql: DROP VIEW shop.orders, error: Cannot drop a base table with DROP VIEW }
  - { sql: TRUNCATE TABLE shop.ids, error: Cannot truncate non-managed table shop.ids }
  - { sql: INSERT INTO shop.ids VALUES (1), error: A view cannot be used as target table for LOAD or INSERT }
  - sql: SET hive.exec.drop.ignorenonexistent=false
  - { sql: DROP TABLE shop.absent, error: Table not found shop.absent }
  - { sql: DROP VIEW shop.absent, error: Table not found shop.absent }
  - { sql: DROP FUNCTION shop.absent, error: Invalid function shop.absent }
  - sql: ALTER DATABASE shop SET DBPROPERTIES ('repl.source.for'='dr')
  - { sql: DROP DATABASE shop CASCADE, error: can not drop a database which is a source of replication }
