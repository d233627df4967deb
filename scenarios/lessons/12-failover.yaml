name: Failover and fail-back
about: >-
  The source is lost, and the replica has to take over. Find out which orders survive, and why the old
  source cannot simply carry on when it returns.
covers: [A9, A12]
steps:
  - note: The source has one order. A policy, a job that dumps and loads, copies it to the replica.
    sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea');
  - { policy: dr, database: sales }
  - replicate: dr
  - note: A customer orders jam, and is told that the order has committed.
    sql: INSERT INTO sales.orders VALUES (2, 'jam')
  - note: Before the policy runs again, the source's data centre loses power.
    stop: source
  - note: >-
      We fail over: the replica stops following the source, and takes the writes from now on. Hive 3
      has no statement for that, so the step promote does what an operator would do by hand.
    promote: sales
    on: replica
  - sql: INSERT INTO sales.orders VALUES (3, 'ham')
    on: replica
  - ask: Which orders does the business have now?
    sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea], [3, ham]]
  - note: >-
      The jam is missing. A commit does not wait for the replica, so a failover loses whatever came
      after the last load.
  - note: The power returns. The old source has the jam, and lacks the ham.
    start: source
  - note: >-
      We want the old source to take the writes again, which is called failing back. It needs the ham
      for that, so we set up a policy in the other direction.
    policy: back
    database: sales
    from: replica
    to: source
    retries: 0
  - ask: Does that merge the two sets of orders?
    replicate: back
    error: not empty
  - note: >-
      No. Replication never merges, and a bootstrap needs an empty database. This is the last chance
      to read what only the old source has.
    sql: SELECT * FROM sales.orders
    rows: [[1, tea], [2, jam]]
  - note: >-
      So the old source has to drop its database. The policy dr marked it as a source, and Hive refuses
      to drop such a database, so we clear the mark first.
    sql: |
      ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for' = '');
      DROP DATABASE sales CASCADE;
  - note: >-
      Now the bootstrap works. It copies the whole database again, which can take days for a large one.
      Nobody may write during the last run before the switch, or those rows would be lost too.
    replicate: back
  - note: The old source takes over again.
    promote: sales
    on: source
  - sql: SELECT * FROM sales.orders
    rows: [[1, tea], [3, ham]]
  - note: >-
      Remember: a failover loses what had not been loaded. Save those rows from the old source before
      you fail back, because failing back replaces them.
