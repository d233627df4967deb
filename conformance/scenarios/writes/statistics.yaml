name: Each write adds to a table's statistics, or leaves them stale
vars: { hive: 4.0.1 }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE orders (id INT, item STRING)
  - metastore: &basic SELECT PARAM_KEY, PARAM_VALUE FROM TABLE_PARAMS WHERE PARAM_KEY IN ('numRows', 'numFiles', 'COLUMN_STATS_ACCURATE')
  - sql: INSERT INTO orders VALUES (4, 'tea'), (9, NULL)
  - metastore: *basic
  - metastore: &columns SELECT COLUMN_NAME, LONG_LOW_VALUE, LONG_HIGH_VALUE, NUM_NULLS, NUM_DISTINCTS, MAX_COL_LEN FROM TAB_COL_STATS
  - sql: INSERT INTO orders VALUES (1, 'marmalade'), (4, 'tea')
  - metastore: *basic
  - metastore: *columns
  - sql: SELECT count(*), count(item), min(id), max(id) FROM orders
  - sql: UPDATE orders SET item = 'jam' WHERE id = 9
  - metastore: *basic
  - sql: DELETE FROM orders WHERE id = 1
  - metastore: *basic
  - metastore: *columns
  - sql: ANALYZE TABLE orders COMPUTE STATISTICS FOR COLUMNS id
  - metastore: *basic
  - metastore: *columns
  - sql: INSERT OVERWRITE TABLE orders VALUES (7, 'fig')
  - metastore: *basic
  - metastore: *columns
  - sql: dfs -rm -r -skipTrash /warehouse/tablespace/managed/hive/shop.db/orders/*
  - note: The statistics answer, and know nothing of the lost files.
    sql: SELECT count(*) FROM orders
  - sql: SELECT * FROM orders
  - sql: TRUNCATE TABLE orders
  - metastore: *basic
