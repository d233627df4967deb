name: A dead client's transaction stays until the reaper aborts it
about: >-
  A crash cleans up nothing. The transaction, its lock and its delta stay, and only the missing heartbeats give
  it away.
covers: [A2, R9]
steps:
  - sql: |
      CREATE TABLE orders (id INT);
      INSERT INTO orders VALUES (1);
  - sql: INSERT OVERWRITE TABLE orders VALUES (2)
    as: etl
    hold: txn.commit
  - note: A client that is alive may hold a transaction for as long as it likes.
    advance: 1d
  - kill: etl
  - metastore: SELECT TXN_STATE, HL_LOCK_TYPE FROM TXNS JOIN HIVE_LOCKS ON HL_TXNID = TXN_ID
    rows: [[o, e]]
  - note: A reader waits behind the dead client's exclusive lock, until the reaper takes it away.
    sql: SELECT * FROM orders
    rows: [1]
  - metastore: SELECT TXN_STATE FROM TXNS WHERE TXN_ID = ${etl.txn}
    rows: [a]
  - ls: /warehouse/tablespace/managed/hive/orders
    contains: [base_0000002]
