name: Failover to the replica, and fail-back by a policy in the other direction
about: >
  Replication is asynchronous, so a failover loses what had not arrived. Fail-back is a new
  bootstrap, and gives up whatever only the old source had.
covers: [A9]
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
  - { policy: dr, database: sales }
  - replicate: dr
  - sql: INSERT INTO sales.orders VALUES (2)
  - note: The files of order 2 are on the replica, but its transaction has not committed there.
    replicate: dr
    as: last-run
    hold: load.commit-txn
  - note: The source is lost.
    stop: source
  - note: Promotion ends the run, aborts the replayed transaction and deletes its files.
    promote: sales
    on: replica
  - { metastore: "SELECT count(*) FROM TXNS WHERE TXN_STATE = 'o' AND TXN_TYPE = 1", on: replica, rows: [0] }
  - { sql: INSERT INTO sales.orders VALUES (3), on: replica }
  - advance: 2h
  - ask: Which orders has the new primary?
    sql: SELECT * FROM sales.orders
    on: replica
    rows: [1, 3]
  - note: The old source is back. Hive drops no database that is marked as a source.
    start: source
  - sql: |
      ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for'='');
      DROP DATABASE sales CASCADE;
  - { policy: back, database: sales, from: replica, to: source }
  - replicate: back
  - { sql: INSERT INTO sales.orders VALUES (4), on: replica }
  - note: The writers stop, a last run catches up, and the old source takes over.
    replicate: back
  - { promote: sales, on: source }
  - sql: INSERT INTO sales.orders VALUES (5)
  - { sql: SELECT * FROM sales.orders, rows: [1, 3, 4, 5] }
  - note: To be protected again, the first policy starts from an empty replica.
    sql: |
      ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for'='');
      DROP DATABASE sales CASCADE;
    on: replica
  - { policy: dr }
  - resume: dr
  - replicate: dr
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [1, 3, 4, 5] }
