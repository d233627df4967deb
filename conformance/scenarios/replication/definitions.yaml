name: Functions, constraints, owners and columns reach the replica
vars: { hive: 4.0.1 }
steps:
  - sql: CREATE DATABASE shop COMMENT 'The shop' WITH DBPROPERTIES ('team'='sales')
  - sql: USE shop
  - { policy: dr, database: shop, retries: 0 }
  - sql: CREATE FUNCTION shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'
  - sql: >-
      CREATE TABLE orders (id INT CONSTRAINT has_id NOT NULL DISABLE, item STRING,
      CONSTRAINT orders_key PRIMARY KEY (id) DISABLE NOVALIDATE) CLUSTERED BY (id) INTO 2 BUCKETS
  - replicate: dr
  - { metastore: &functions SELECT FUNC_NAME FROM FUNCS, on: replica }
  - { metastore: &constraints "SELECT CONSTRAINT_NAME, CONSTRAINT_TYPE FROM KEY_CONSTRAINTS", on: replica }
  - note: "Differs: Hive 4 keeps a database in the external warehouse, and HDP in the managed one."
    metastore: "SELECT NAME, \"DESC\", DB_LOCATION_URI FROM DBS WHERE NAME = 'shop'"
    on: replica
  - sql: DROP FUNCTION shout
  - sql: CREATE FUNCTION whisper AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFLower'
  - sql: ALTER TABLE orders DROP CONSTRAINT has_id
  - sql: ALTER TABLE orders ADD CONSTRAINT one_item UNIQUE (item) DISABLE NOVALIDATE
  - sql: CREATE TABLE lines (order_id INT, CONSTRAINT of_order FOREIGN KEY (order_id) REFERENCES orders (id) DISABLE NOVALIDATE)
  - sql: ALTER TABLE orders SET OWNER USER etl
  - sql: ALTER TABLE orders SET TBLPROPERTIES ('team'='stock', 'old'='yes')
  - sql: ALTER TABLE orders UNSET TBLPROPERTIES ('old')
  - sql: ALTER TABLE lines ADD COLUMNS (amount INT COMMENT 'How many')
  - sql: ALTER TABLE lines CHANGE amount pieces BIGINT
  - sql: ALTER DATABASE shop SET OWNER USER etl
  - sql: ALTER DATABASE shop SET DBPROPERTIES ('team'='stock')
  - replicate: dr
  - note: "Differs: Hive 4 passes over the event of a function without a jar, and HDP does not."
    metastore: *functions
    on: replica
  - { metastore: *constraints, on: replica }
  - { metastore: "SELECT TBL_NAME, OWNER FROM TBLS", on: replica }
  - { metastore: "SELECT PARAM_KEY, PARAM_VALUE FROM TABLE_PARAMS WHERE PARAM_KEY IN ('team', 'old')", on: replica }
  - { metastore: "SELECT OWNER_NAME FROM DBS WHERE NAME = 'shop'", on: replica }
  - { metastore: "SELECT PARAM_KEY, PARAM_VALUE FROM DATABASE_PARAMS WHERE PARAM_KEY IN ('team', 'repl.source.for')", on: replica }
  - { sql: DESCRIBE shop.lines, on: replica }
  - { metastore: "SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop' AND NWI_TABLE = 'lines'", on: replica }
  - diff: shop
