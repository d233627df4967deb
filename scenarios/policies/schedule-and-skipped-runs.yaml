name: A run that falls due while another is active is skipped
about: >
  A bootstrap waits for every transaction that is older than it. Here that takes longer than the
  policy's period, and runs of one policy never overlap.
covers: [A8]
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea');
  - note: A slow job has written its files and has not committed.
    sql: INSERT INTO sales.orders VALUES (2, 'jam')
    as: etl
    hold: txn.commit
  - note: The first run is one period from now.
    policy: dr
    database: sales
    every: 15m
  - advance: 50m
  - ask: Run 1 has been waiting since minute 15. What became of the runs at minutes 30 and 45?
    runs: dr
    rows:
      - { run: 2, state: skipped, attempts: 0 }
      - { run: 3, state: skipped, attempts: 0 }
  - note: The job commits, and the bootstrap goes on at its next look.
    continue: etl
  - advance: 20m
  - runs: dr
    rows:
      - { kind: bootstrap, state: succeeded }
      - { state: skipped }
      - { state: skipped }
      - { kind: incremental, state: succeeded }
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea], [2, jam]]
