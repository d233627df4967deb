name: A policy rides out a crash and an outage by itself
about: >
  A run tries again a few times, and loads the same dump until it is in. A failure that may pass
  leaves the policy active, so the next scheduled run takes over.
covers: [A11]
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
  - { policy: dr, database: sales, every: 1h, retries: 2, retry-delay: 1m }
  - replicate: dr
  - sql: INSERT INTO sales.orders VALUES (1)
  - note: The load dies with a replayed transaction open. The second attempt completes it.
    replicate: dr
    fault: load.commit-txn
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [1] }
  - sql: INSERT INTO sales.orders VALUES (2)
  - note: The network is down for longer than the retries last.
    disconnect: [source, replica]
  - advance: 90m
  - ask: Every attempt of the scheduled run has failed. Does the policy need an admin?
    status: dr
    rows: [active]
  - sql: INSERT INTO sales.orders VALUES (3)
  - reconnect: [source, replica]
  - note: The next run loads the dump that was left over, and then makes a new one.
    advance: 1h
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [1, 2, 3] }
  - runs: dr
    rows:
      - { kind: bootstrap, state: succeeded, attempts: 1 }
      - { kind: incremental, state: succeeded, attempts: 2 }
      - { kind: incremental, state: failed, attempts: 3 }
      - { kind: incremental, state: succeeded, attempts: 1 }
