name: EXPORT writes a table's snapshot, and IMPORT makes a table of it
vars: { db: /warehouse/tablespace/managed/hive/shop.db }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE acid (id INT)
  - sql: INSERT INTO acid VALUES (1), (2)
  - sql: DELETE FROM acid WHERE id = 1
  - sql: EXPORT TABLE acid TO '/data/acid'
  - ls: /data/acid
  - ls: /data/acid/data
  - sql: IMPORT TABLE acid_copy FROM '/data/acid'
  - sql: SELECT ROW__ID, id, INPUT__FILE__NAME FROM acid_copy
  - sql: CREATE TABLE mm (id INT) STORED AS TEXTFILE
  - sql: INSERT INTO mm VALUES (3)
  - sql: EXPORT TABLE mm TO '/data/mm'
  - ls: /data/mm/data
  - sql: IMPORT TABLE mm_copy FROM '/data/mm'
  - sql: SELECT id, INPUT__FILE__NAME FROM mm_copy
  - sql: CREATE EXTERNAL TABLE plain (id INT) LOCATION '/data/plain'
  - sql: INSERT INTO plain VALUES (4)
  - sql: dfs -cp /data/plain/000000_0 /data/plain/second
  - sql: EXPORT TABLE plain TO '/data/reused'
  - sql: INSERT OVERWRITE TABLE plain VALUES (5)
  - note: An export into a used directory is not refused, and what was there is imported with it.
    sql: EXPORT TABLE plain TO '/data/reused'
  - sql: IMPORT EXTERNAL TABLE mixed FROM '/data/reused'
  - sql: SELECT id, INPUT__FILE__NAME FROM mixed
  - { sql: IMPORT TABLE acid FROM '/data/acid', error: Table exists and contains data files }
  - { sql: IMPORT TABLE acid FROM '/data/reused', error: not compatible }
  - { sql: IMPORT TABLE other FROM '/data/none', error: Invalid path }
