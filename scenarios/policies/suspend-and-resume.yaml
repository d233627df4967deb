name: A suspended policy makes no runs, and one run makes up for them all
about: Suspend a policy for maintenance, but for less time than the source keeps its events.
covers: [A5]
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
  - { policy: dr, database: sales, every: 1h }
  - advance: 90m
  - suspend: dr
  - sql: INSERT INTO sales.orders VALUES (1)
  - advance: 6h
  - { status: dr, rows: [suspended] }
  - { replicate: dr, error: is suspended }
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [] }
  - note: The schedule goes on where it would have been, on the hour.
    resume: dr
  - advance: 45m
  - runs: dr
    rows:
      - { kind: bootstrap, state: succeeded }
      - { kind: incremental, state: succeeded }
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [1] }
