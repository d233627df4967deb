name: After its events have expired, a replica must be dropped and bootstrapped again
about: >
  The source keeps events for a day, however far its replicas have come. No retry brings them back,
  so the policy stops and waits for an admin.
covers: [A12]
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
  - { policy: dr, database: sales, every: 12h }
  - replicate: dr
  - note: The replica is down over a weekend.
    stop: replica
  - sql: INSERT INTO sales.orders VALUES (1)
  - advance: 50h
  - start: replica
  - sql: INSERT INTO sales.orders VALUES (2)
  - advance: 1d
  - ask: Two more runs have fallen due. How many took place?
    runs: dr
    contains: [{ run: 6, state: failed, attempts: 1, error_code: 20016 }]
    count: 6
  - { status: dr, rows: [needs-admin] }
  - note: Resuming without a repair ends the same way.
    resume: dr
  - { replicate: dr, error: 20016 }
  - note: The remedy is to drop the replica. The policy sees that it is gone, and bootstraps.
    sql: DROP DATABASE sales CASCADE
    on: replica
  - resume: dr
  - replicate: dr
  - { runs: dr, contains: [{ run: 8, kind: bootstrap, state: succeeded }] }
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [1, 2] }
