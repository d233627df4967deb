name: Hive 4 alters a table for each branch of a write, and adds its new partitions together
vars:
  hive: hive-4.0
  mark: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG
  since: SELECT EVENT_TYPE, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID >
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.news (id INT, item STRING, wk INT)
  - sql: INSERT INTO shop.news VALUES (1, 'oat', 1), (3, 'rye', 3), (4, 'nut', 4)
  - sql: CREATE TABLE shop.orders (id INT, item STRING)
  - sql: INSERT INTO shop.orders VALUES (1, 'tea')
  - { metastore: "${mark}", save: last }
  - sql: MERGE INTO shop.orders t USING shop.news s ON t.id = s.id WHEN MATCHED THEN UPDATE SET item = s.item WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.item)
  - metastore: ${since} ${last} ORDER BY EVENT_ID
  - sql: SELECT * FROM shop.orders
  - sql: CREATE TABLE shop.weeks (id INT, item STRING) PARTITIONED BY (wk INT)
  - { metastore: "${mark}", save: last }
  - sql: INSERT INTO shop.weeks PARTITION (wk) VALUES (1, 'tea', 1), (2, 'jam', 2)
  - metastore: ${since} ${last} ORDER BY EVENT_ID
  - { metastore: "${mark}", save: last }
  - sql: UPDATE shop.weeks SET item = 'fig'
  - metastore: ${since} ${last} ORDER BY EVENT_ID
  - { metastore: "${mark}", save: last }
  - sql: MERGE INTO shop.weeks t USING shop.news s ON t.id = s.id WHEN MATCHED THEN UPDATE SET item = s.item WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.item, s.wk)
  - metastore: ${since} ${last} ORDER BY EVENT_ID
  - sql: SHOW TBLPROPERTIES shop.orders ('numRows')
  - sql: CREATE EXTERNAL TABLE shop.logs (id INT) PARTITIONED BY (wk INT)
  - { metastore: "${mark}", save: last }
  - sql: INSERT INTO shop.logs PARTITION (wk) VALUES (1, 1), (2, 2)
  - metastore: ${since} ${last} ORDER BY EVENT_ID
  - { metastore: "${mark}", save: last }
  - sql: INSERT INTO shop.logs PARTITION (wk) VALUES (1, 0), (2, 2), (3, 3)
  - metastore: ${since} ${last} ORDER BY EVENT_ID
  - sql: CREATE TABLE shop.blank (id INT) PARTITIONED BY (wk INT)
  - sql: CREATE EXTERNAL TABLE shop.empty AS SELECT id FROM shop.blank
  - ls: /warehouse/tablespace/external/hive/shop.db/empty
