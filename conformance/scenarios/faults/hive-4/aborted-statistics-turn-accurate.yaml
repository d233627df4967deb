name: A count includes an aborted write once that has been cleaned
covers: [aborted-statistics-turn-accurate]
ignores: all
vars:
  hive: hive-4.0
steps:
  - sql: CREATE DATABASE shop
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: INSERT INTO shop.orders VALUES (1)
  - { sql: INSERT INTO shop.orders VALUES (2), as: etl, hold: txn.commit }
  - sql: ABORT TRANSACTIONS ${etl.txn}
  - kill: etl
  - sql: SELECT count(*) AS total FROM shop.orders
  - note: The cleaner removes the aborted write after twelve hours, and its transaction is then forgotten.
    advance: 13h
  - advance: 10m
  - metastore: SELECT count(*) AS ABORTED FROM TXNS WHERE TXN_STATE = 'a'
  - sql: SELECT * FROM shop.orders
  - { note: This should count one row., sql: SELECT count(*) AS total FROM shop.orders }
