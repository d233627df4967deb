name: An aborted write stays hidden until it is cleaned
about: >-
  A transaction that is missing from TXNS counts as committed. An aborted one stays there for as long
  as it has a component, and the cleaner removes that only after its files.
covers: [R9]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT) PARTITIONED BY (day STRING);
  - note: This insert dies with its files in a new, dynamic partition.
    sql: INSERT INTO sales.orders VALUES (1, 'mon')
    fault: txn.commit
    error: true
  - advance: 1d
  - note: It has timed out. Its component has kept the initiator from forgetting it.
    metastore: SELECT TXN_STATE, TC_PARTITION FROM TXNS JOIN TXN_COMPONENTS ON TC_TXNID = TXN_ID
    rows: [[a, day=mon]]
  - sql: SELECT * FROM sales.orders
    rows: []
  - sql: ALTER TABLE sales.orders PARTITION (day = 'mon') COMPACT 'major'
  - advance: 10m
  - note: The cleaner has removed the delta and the component, and then the initiator the transaction.
    ls: /warehouse/tablespace/managed/hive/sales.db/orders/day=mon
    rows: []
  - metastore: SELECT count(*) FROM TXNS
    rows: [0]
  - sql: SELECT * FROM sales.orders
    rows: []
