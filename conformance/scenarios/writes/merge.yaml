name: MERGE writes a directory for each branch, under one write id
covers: [A1]
vars: { t: /warehouse/tablespace/managed/hive/shop.db/stock }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE stock (id INT, amount INT)
  - sql: CREATE TABLE moves (id INT, amount INT)
  - sql: INSERT INTO stock VALUES (1, 10), (2, 20), (3, 30)
  - sql: INSERT INTO moves VALUES (1, 5), (2, 0), (4, 40)
  - sql: >-
      MERGE INTO stock s USING moves m ON s.id = m.id
      WHEN MATCHED AND m.amount = 0 THEN DELETE
      WHEN MATCHED THEN UPDATE SET amount = s.amount + m.amount
      WHEN NOT MATCHED THEN INSERT VALUES (m.id, m.amount)
  - sql: SELECT * FROM stock
  - ls: ${t}
  - sql: SELECT ROW__ID, id FROM stock
  - sql: >-
      MERGE INTO stock s USING (SELECT 9 AS id, 90 AS amount) m ON s.id = m.id
      WHEN NOT MATCHED THEN INSERT VALUES (m.id, m.amount)
  - sql: dfs -ls -C ${t}/*_0000003_*
  - sql: SELECT * FROM stock
  - note: Two source rows match one target row.
    sql: MERGE INTO stock s USING moves m ON s.id = 1 AND m.id < 3 WHEN MATCHED THEN UPDATE SET amount = m.amount
    error: true
  - sql: SELECT * FROM stock
  - metastore: SELECT TXN_STATE, T2W_WRITEID FROM TXNS JOIN TXN_TO_WRITE_ID ON TXN_ID = T2W_TXNID WHERE T2W_DATABASE = 'shop'
  - metastore: SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'shop'
