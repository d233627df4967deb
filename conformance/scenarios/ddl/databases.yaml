name: Databases are created, described, altered and dropped, with their directories
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE SCHEMA IF NOT EXISTS shop
  - sql: CREATE DATABASE Sales_EU COMMENT 'It''s ours' LOCATION '/data/eu' WITH DBPROPERTIES ('team'='bi')
  - sql: CREATE DATABASE sales_us COMMENT 'the "US" side'
  - sql: SHOW DATABASES
  - sql: SHOW SCHEMAS LIKE 'sales*'
  - sql: SHOW DATABASES LIKE 'shop|*_us'
  - sql: SHOW DATABASES LIKE 'sales%'
  - sql: SHOW DATABASES LIKE 'SH.P'
  - sql: DESCRIBE DATABASE shop
  - sql: DESCRIBE DATABASE sales_us
  - sql: DESCRIBE DATABASE default
  - sql: DESCRIBE SCHEMA EXTENDED sales_eu
  - sql: SHOW CREATE DATABASE shop
  - sql: SHOW CREATE DATABASE sales_eu
  - ls: /warehouse/tablespace/managed/hive
  - ls: /data
  - sql: ALTER DATABASE sales_eu SET DBPROPERTIES ('team'='ops', 'tier'='1')
  - sql: ALTER DATABASE sales_eu SET OWNER ROLE admin
  - sql: CREATE TABLE sales_eu.old (id INT)
  - sql: ALTER DATABASE sales_eu SET LOCATION 'hdfs:///data/europe'
  - sql: DESCRIBE DATABASE EXTENDED sales_eu
    note: "Differs: Hive prints properties in the order of a hash table, and hivesim sorts them."
  - ls: /data
  - sql: CREATE TABLE sales_eu.recent (id INT)
  - ls: /data/eu
  - ls: /data/europe
  - sql: SELECT current_database()
  - sql: USE Sales_EU
  - sql: SELECT current_database()
    note: &case "Differs: hivesim keeps the current database's name in lower case, as the metastore does."
  - sql: SHOW TABLES
  - sql: DROP DATABASE sales_eu CASCADE
  - sql: SELECT current_database()
    note: *case
  - ls: /data
  - ls: /data/eu
  - sql: USE default
  - sql: DROP SCHEMA sales_us RESTRICT
  - sql: DROP DATABASE IF EXISTS sales_us
  - { sql: DROP DATABASE nowhere, error: "Database does not exist: nowhere" }
  - ls: /warehouse/tablespace/managed/hive
