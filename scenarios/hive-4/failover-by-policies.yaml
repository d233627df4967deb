name: On Hive 4 a policy in the other direction fails back without a full bootstrap
about: >-
  The old source keeps its database. The new policy's first run takes Hive's way back, which sends whole only the
  tables that the old source went on changing. The report lists the rows that this discards.
clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0, quirks: { unacknowledged-bootstrap-is-stuck: false } }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
      CREATE TABLE sales.items (id INT);
      INSERT INTO sales.items VALUES (1);
  - { policy: dr, database: sales }
  - replicate: dr
  - note: Order 2 never reaches the replica.
    sql: INSERT INTO sales.orders VALUES (2)
  - stop: source
  - note: This changes nothing in Hive. It suspends the policy, and tells the checker that the replica takes writes.
    promote: sales
    on: replica
  - { sql: "INSERT INTO sales.orders VALUES (3); INSERT INTO sales.items VALUES (3)", on: replica }
  - start: source
  - { policy: back, database: sales, from: replica, to: source }
  - replicate: back
  - ask: Which orders has the old source now?
    sql: SELECT * FROM sales.orders
    rows: [1, 3]
  - { diff: sales, from: replica, to: source, rows: [] }

  - note: The failover home is planned, and loses nothing. Its dump aborts what is still writing.
    policy: back
    with: { hive.repl.failover.start: true }
  - { sql: INSERT INTO sales.orders VALUES (4), on: replica }
  - replicate: back
  - { promote: sales, on: source }
  - sql: INSERT INTO sales.orders VALUES (5)
  - note: The first policy turns replication round once more.
    resume: dr
  - replicate: dr
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [1, 3, 4, 5] }
  - { diff: sales, rows: [] }
