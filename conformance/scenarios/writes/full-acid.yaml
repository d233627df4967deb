name: Each write to a full ACID table adds a directory named for its write id
covers: [A1]
vars: { hive: "3.1.3 4.0.1", t: /warehouse/tablespace/managed/hive/shop.db/orders }
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT, item STRING)
  - ls: ${t}
  - sql: INSERT INTO shop.orders VALUES (1, 'tea'), (2, 'jam'), (3, 'rye')
  - ls: ${t}
  - ls: ${t}/delta_0000001_0000001_0000
  - cat: ${t}/delta_0000001_0000001_0000/_orc_acid_version
  - sql: UPDATE shop.orders SET item = 'oat' WHERE id = 2
  - ls: ${t}
  - ls: ${t}/delete_delta_0000002_0000002_0000
  - sql: DELETE FROM shop.orders WHERE id = 1
  - ls: ${t}
  - sql: SELECT ROW__ID, id, item FROM shop.orders
  - note: A write that touches no row still takes a write id.
    sql: DELETE FROM shop.orders WHERE id = 99
  - sql: INSERT INTO shop.orders SELECT * FROM shop.orders WHERE id = 99
  - ls: ${t}
  - metastore: SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop'
  - metastore: SELECT T2W_TXNID, T2W_WRITEID FROM TXN_TO_WRITE_ID WHERE T2W_DATABASE = 'shop' ORDER BY T2W_WRITEID
  - note: "Differs: Hive, HDP too, merges an insert's lock into that of its own read, and so records no component. That is part of the hole R9, which hivesim closes."
    metastore: SELECT CTC_TXNID, CTC_TABLE, CTC_PARTITION, CTC_WRITEID FROM COMPLETED_TXN_COMPONENTS WHERE CTC_DATABASE = 'shop' ORDER BY CTC_TXNID
  - metastore: SELECT WS_TXNID, WS_TABLE, WS_PARTITION, WS_OPERATION_TYPE FROM WRITE_SET WHERE WS_DATABASE = 'shop' AND WS_TXNID IN (SELECT T2W_TXNID FROM TXN_TO_WRITE_ID) ORDER BY WS_TXNID
  - sql: INSERT OVERWRITE TABLE shop.orders VALUES (7, 'fig')
  - ls: ${t}
  - ls: ${t}/base_0000006
  - sql: SELECT ROW__ID, id, item FROM shop.orders
  - sql: INSERT OVERWRITE TABLE shop.orders SELECT * FROM shop.orders WHERE id = 99
  - note: &empty "Differs on 3.1.3: An overwrite with no rows does nothing in Apache 3.1.3. HDP has the fix, HIVE-21784."
    ls: ${t}
  - note: *empty
    sql: SELECT * FROM shop.orders
  - sql: INSERT INTO shop.orders (item) VALUES ('nut')
  - note: *empty
    sql: SELECT * FROM shop.orders
  - sql: TRUNCATE TABLE shop.orders
  - ls: ${t}
  - sql: SELECT * FROM shop.orders
  - note: "Differs on 3.1.3: TRUNCATE takes no write id in Apache 3.1.3, and does in HDP."
    metastore: SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop'
  - sql: DROP TABLE shop.orders
  - ls: /warehouse/tablespace/managed/hive/shop.db
  - metastore: SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop'
