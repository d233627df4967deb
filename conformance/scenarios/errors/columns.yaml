name: Bad columns, types and storage clauses
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - { sql: CREATE TABLE bad1, error: Either list of columns or a custom serializer should be specified }
  - { sql: "CREATE TABLE bad2 (id INT, ID STRING)", error: "Duplicate column name: id" }
  - { sql: CREATE TABLE bad3 (id INT) PARTITIONED BY (id INT), error: Column repeated in partitioning columns }
  - sql: CREATE TABLE bad4 (id INT) PARTITIONED BY (tags ARRAY<INT>)
    error: "Partition column must be of primitive type. Found tags of type: array<int>"
  - { sql: CREATE TABLE bad5 (`a.b` INT), error: "[., :] can not be used in column name" }
  - { sql: "CREATE TABLE bad6 (price DECIMAL(39,2))", error: "Decimal precision out of allowed range [1,38]" }
  - { sql: "CREATE TABLE bad7 (price DECIMAL(2,3))", error: Decimal scale must be less than or equal to precision }
  - { sql: CREATE TABLE bad8 (code CHAR(256)), error: "Char length 256 out of allowed range [1, 255]" }
  - { sql: CREATE TABLE bad9 (code VARCHAR(0)), error: "Varchar length 0 out of allowed range [1, 65535]" }
  - { sql: CREATE TABLE bad10 (id INT) CLUSTERED BY (absent) INTO 2 BUCKETS, error: Invalid column reference  'absent' }
  - sql: CREATE TABLE bad11 (id INT) CLUSTERED BY (id) SORTED BY (absent) INTO 2 BUCKETS
    error: Invalid column reference  'absent'
  - sql: CREATE TABLE bad12 (id INT) CLUSTERED BY (id) INTO 0 BUCKETS
  - { sql: CREATE TABLE bad13 (id INT) SKEWED BY (absent) ON (1), error: "Invalid skewed column name: absent" }
  - { sql: CREATE TABLE bad14 (id INT) STORED AS CSV, error: "Unrecognized file format in STORED AS clause: 'CSV'" }
  - sql: CREATE TABLE bad15 (id INT) ROW FORMAT SERDE 'com.example.Absent'
    error: "Cannot validate serde: com.example.Absent"
    note: "Differs: hivesim loads no Java classes, so it takes any class name."
  - sql: CREATE TABLE bad16 (id INT) ROW FORMAT DELIMITED LINES TERMINATED BY '|'
    error: LINES TERMINATED BY only supports newline '\n' right now
  - sql: CREATE TABLE bad17 (id INT) AS SELECT 1
    error: CREATE TABLE AS SELECT command cannot specify the list of columns for the target table
  - sql: CREATE TABLE bad18 AS SELECT NULL AS nothing
    error: CREATE-TABLE-AS-SELECT creates a VOID type, please use CAST to specify the type, near field
  - { sql: "CREATE TABLE bad19 AS SELECT 1 AS n, 2 AS n", error: "Duplicate column name: n" }
  - sql: CREATE TABLE bad20 CLUSTERED BY (n) INTO 2 BUCKETS AS SELECT 1 AS n
    error: CREATE-TABLE-AS-SELECT does not support partitioning in the target table
  - sql: CREATE TABLE orders (id INT, item STRING, price DOUBLE) PARTITIONED BY (day STRING) CLUSTERED BY (id) INTO 2 BUCKETS
  - sql: CREATE EXTERNAL TABLE logs (id INT, line STRING) LOCATION '/data/logs'
  - { sql: ALTER TABLE orders ADD COLUMNS (item STRING), error: "Duplicate column name: item" }
  - { sql: ALTER TABLE orders ADD COLUMNS (day STRING), error: Partition column name day conflicts with table columns }
  - { sql: ALTER TABLE orders CHANGE absent other INT, error: Invalid column reference absent }
  - { sql: ALTER TABLE orders CHANGE day other STRING, error: Invalid column reference day }
  - { sql: ALTER TABLE orders CHANGE item price STRING, error: "Duplicate column name: price" }
  - sql: ALTER TABLE orders CHANGE item item INT
    error: Unable to alter table. The following columns have types incompatible with the existing columns
  - sql: ALTER TABLE orders CHANGE price price FLOAT
    error: Unable to alter table. The following columns have types incompatible with the existing columns
  - sql: ALTER TABLE orders CHANGE item item STRING FIRST
    error: Reordering columns is not supported for table shop.orders. SerDe may be incompatible
  - sql: ALTER TABLE orders REPLACE COLUMNS (id INT)
    error: Replacing columns cannot drop columns for table shop.orders. SerDe may be incompatible
  - { sql: ALTER TABLE logs CHANGE line line STRING AFTER absent, error: Invalid column reference absent }
  - sql: ALTER TABLE logs CHANGE line line STRING FIRST
    error: Unable to alter table. The following columns have types incompatible with the existing columns
  - sql: ALTER TABLE logs ADD COLUMNS (host STRING) CASCADE
    error: Alter table with non-partitioned table does not support cascade
  - sql: SET hive.metastore.disallow.incompatible.col.type.changes=false
  - sql: ALTER TABLE logs CHANGE line line INT
  - sql: SELECT absent FROM orders
    error: "Line 1:7 Invalid table alias or column reference 'absent': (possible column names are: id, item, price, day)"
  - { sql: SELECT o.absent FROM orders o, error: Invalid column reference 'absent' }
  - { sql: SELECT absent(id) FROM orders, error: Invalid function absent }
  - sql: SELECT id FROM orders JOIN logs ON orders.id = logs.id
    error: Column id Found in more than One Tables/Subqueries
  - { sql: "SELECT item, count(*) FROM orders", error: Line 1:7 Expression not in GROUP BY key 'item' }
  - sql: INSERT INTO logs VALUES (1)
    error: "Cannot insert into target table because column number/types are different 'logs': Table"
  - sql: INSERT INTO logs (absent) VALUES (1)
    error: "'absent' in insert schema specification is not found among regular columns of shop.logs nor"
  - sql: ALTER TABLE orders CHANGE id other INT
    note: "Differs: Hive leaves the table bucketed by a column that is gone. hivesim refuses, as no later row could be given a bucket."
