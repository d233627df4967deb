name: Constraints are declared, shown and dropped
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE buyers (id INT, mail STRING, CONSTRAINT buyers_pk PRIMARY KEY (id) DISABLE NOVALIDATE RELY, CONSTRAINT buyers_mail UNIQUE (mail) DISABLE NOVALIDATE) PARTITIONED BY (day STRING)
  - sql: CREATE TABLE orders (id INT CONSTRAINT has_id NOT NULL, buyer INT, amount INT CONSTRAINT usually_one DEFAULT 1, price INT CONSTRAINT positive CHECK (price > 0)) PARTITIONED BY (day STRING)
  - sql: ALTER TABLE orders ADD CONSTRAINT orders_buyer FOREIGN KEY (buyer) REFERENCES buyers (id) DISABLE NOVALIDATE
  - sql: DESCRIBE FORMATTED buyers
    note: "Differs: HDP 3.1.5 prints each column of a primary key as \"Column Name:\"."
  - sql: DESCRIBE FORMATTED orders
    note: "Differs: HDP 3.1.5's grammar leaves the parentheses out of a CHECK's text."
  - sql: SHOW CREATE TABLE buyers
  - sql: ALTER TABLE orders DROP CONSTRAINT has_id
  - sql: ALTER TABLE orders DROP CONSTRAINT has_id
    error: "The constraint: has_id does not exist for the associated table: shop.orders"
  - sql: ALTER TABLE buyers ADD CONSTRAINT second_pk PRIMARY KEY (mail) DISABLE NOVALIDATE
    error: "Primary key already exists for: hive.shop.buyers"
  - sql: ALTER TABLE buyers ADD CONSTRAINT buyers_mail UNIQUE (id) DISABLE NOVALIDATE
    error: "Constraint name already exists: buyers_mail"
  - sql: ALTER TABLE orders ADD CONSTRAINT ghost PRIMARY KEY (absent) DISABLE NOVALIDATE
    error: "Parent column not found: absent"
  - sql: ALTER TABLE orders ADD CONSTRAINT ghost FOREIGN KEY (buyer) REFERENCES absent (id) DISABLE NOVALIDATE
    error: "Parent table not found: absent"
  - sql: ALTER TABLE buyers ADD CONSTRAINT ghost FOREIGN KEY (id) REFERENCES orders (id) DISABLE NOVALIDATE
    error: Trying to define foreign key but there are no primary keys or unique keys for referenced table
  - sql: ALTER TABLE orders ADD CONSTRAINT mismatch FOREIGN KEY (id) REFERENCES buyers (mail) DISABLE NOVALIDATE
    error: Foreign key references mail:int; but no corresponding primary key or unique key exists
  - sql: CREATE TABLE bad1 (id INT PRIMARY KEY)
    error: ENABLE/ENFORCED feature not supported yet. Please use DISABLE/NOT
  - sql: CREATE TABLE bad2 (id INT, PRIMARY KEY (id) DISABLE VALIDATE)
    error: VALIDATE feature not supported yet. Please use NOVALIDATE instead
  - sql: CREATE TABLE bad3 (id INT UNIQUE ENABLE)
    error: ENABLE/ENFORCED feature not supported yet. Please use DISABLE/NOT
  - sql: CREATE EXTERNAL TABLE bad4 (id INT NOT NULL) LOCATION '/data/bad'
    error: Constraints are disallowed with External tables. Only RELY is allowed
  - sql: CREATE TABLE bad5 (id INT) PARTITIONED BY (day STRING NOT NULL)
    error: NOT NULL,DEFAULT and CHECK Constraints are not allowed with partition
  - { sql: CREATE TABLE bad6 (id INT CHECK (id + 1)), error: Only boolean type is supported for CHECK constraint }
  - { sql: CREATE TABLE bad7 (id INT CHECK (absent > 1)), error: Invalid CHECK constraint expression }
  - sql: CREATE TABLE bad8 (id INT DEFAULT 'one')
    error: "Invalid type: string for default value: 'one'. Please make sure that"
  - sql: CREATE TABLE bad9 (id DOUBLE DEFAULT rand())
    error: "Invalid Default value: rand(). DEFAULT only allows constant or"
    note: "Differs: HDP 3.1.5 allows any function of constants as a default."
  - sql: DROP TABLE IF EXISTS bad9
  - sql: CREATE TABLE bad10 (id BIGINT DEFAULT 1)
    error: "Invalid type: int for default value: 1. Please make sure that the"
  - { sql: CREATE TABLE bad11 (id INT DEFAULT NULL), error: "Invalid type: void for default value: NULL" }
  - sql: CREATE TABLE stamped (at_time TIMESTAMP DEFAULT CURRENT_TIMESTAMP(), who STRING DEFAULT CURRENT_USER(), n BIGINT DEFAULT 1L, m INT DEFAULT CAST(NULL AS INT), price DECIMAL(3,2) DEFAULT 1.25)
  - sql: CREATE EXTERNAL TABLE hinted (id INT NOT NULL DISABLE RELY) LOCATION '/data/hinted'
  - sql: DROP TABLE buyers
  - sql: SHOW TABLES
