name: A write to two partitions mixes up their column statistics
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT) PARTITIONED BY (p STRING)
  - sql: INSERT INTO shop.orders VALUES (1, 'a'), (2, 'b'), (3, 'b')
  - sql: DELETE FROM shop.orders WHERE id = 3 AND p = 'b'
  - sql: INSERT INTO shop.orders VALUES (9, 'a'), (1, 'b')
  - sql: SELECT id FROM shop.orders WHERE p = 'a'
  - note: "Differs: Hive answers from column statistics that it has wrongly left accurate: the departure column-statistics-cross-partitions."
    sql: SELECT max(id) FROM shop.orders WHERE p = 'a'
  - { metastore: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG, save: mark }
  - sql: FROM (SELECT 1 AS n) one INSERT INTO shop.orders PARTITION (p='c') SELECT 4 INSERT INTO shop.orders PARTITION (p='d') SELECT 5
  - note: "Differs: Hive gathers column statistics for one clause of a table: the departure multi-insert-gathers-once."
    metastore: SELECT EVENT_TYPE FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark} AND EVENT_TYPE LIKE '%STAT%'
