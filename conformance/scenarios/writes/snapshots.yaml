name: A transaction reads the snapshot of its start, whatever is written or compacted meanwhile
covers: [A2]
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT, item STRING)
  - sql: INSERT INTO shop.orders VALUES (1, 'tea')
  - { sql: START TRANSACTION, error: not supported yet }
  - note: "Differs: Hive takes this key only from its configuration file, and hivesim chooses to let a session set it."
    sql: SET hive.in.test=true
    error: Cannot modify hive.in.test at runtime
  - { sql: SET hive.in.tez.test=true, connection: reader }
  - { sql: START TRANSACTION, connection: reader }
  - sql: UPDATE shop.orders SET item = 'jam'
  - sql: ALTER TABLE shop.orders COMPACT 'minor' AND WAIT
  - ls: /warehouse/tablespace/managed/hive/shop.db/orders
  - sql: SELECT * FROM shop.orders
  - { sql: SELECT * FROM shop.orders, connection: reader }
  - note: "Differs: HiveServer2 rolls back as it closes a statement that took locks. hivesim chooses to keep the transaction, as Hive's own tests do."
    sql: COMMIT
    connection: reader
    error: not allowed without an active transaction
  - { sql: SELECT * FROM shop.orders, connection: reader }
