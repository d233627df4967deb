name: CREATE TABLE AS writes the first delta of its new table
vars: { hive: "3.1.3 4.0.1", db: /warehouse/tablespace/managed/hive/shop.db }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE acid TBLPROPERTIES ('transactional'='true') AS SELECT 1 AS id, 'tea' AS item
  - ls: ${db}/acid
  - sql: SELECT ROW__ID, id, item, INPUT__FILE__NAME FROM acid
  - sql: CREATE TABLE mm STORED AS TEXTFILE AS SELECT id + 1 AS id, item FROM acid
  - sql: SELECT id, item, INPUT__FILE__NAME FROM mm
  - sql: CREATE TABLE by_default AS SELECT * FROM mm
  - note: "Differs on 4.0.1: Hive 4 gives the key too, and HDP only the value."
    sql: SHOW TBLPROPERTIES by_default('transactional_properties')
  - sql: SELECT id, INPUT__FILE__NAME FROM by_default
  - sql: CREATE TABLE nothing TBLPROPERTIES ('transactional'='true') AS SELECT * FROM acid WHERE id = 99
  - ls: ${db}/nothing
  - note: "Differs on 3.1.3: In Apache 3.1.3 an insert-only CTAS also takes a write id under the qualified name, which HDP has fixed."
    metastore: SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop'
  - sql: CREATE TABLE IF NOT EXISTS acid AS SELECT 5 AS other
  - sql: SELECT * FROM acid
  - sql: FROM mm INSERT INTO acid SELECT id, item INSERT INTO nothing SELECT id * 10, item
