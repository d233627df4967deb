name: A MERGE alters its table for each branch, and a write adds its new partitions one by one
vars:
  mark: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG
  since: SELECT EVENT_TYPE FROM NOTIFICATION_LOG WHERE EVENT_TYPE IN ('ALTER_TABLE', 'ADD_PARTITION', 'ALTER_PARTITION') AND EVENT_ID >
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
  - sql: INSERT INTO shop.weeks PARTITION (wk=3) VALUES (5, 'tea')
  - sql: DELETE FROM shop.news WHERE id = 4
  - { metastore: "${mark}", save: last }
  - sql: MERGE INTO shop.weeks t USING shop.news s ON t.id = s.id WHEN MATCHED THEN UPDATE SET item = s.item WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.item, 1)
  - metastore: ${since} ${last} ORDER BY EVENT_ID
