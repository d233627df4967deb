name: The upgrade from HDP 2.6.5
about: >-
  HDP is a distribution of Hadoop and Hive. The earlier lessons ran on HDP 3. This one starts on the older
  2.6.5, where the replica has a gap, and upgrades both clusters under a running policy.
covers: [U1, U2, U3]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-2.6.5 }
steps:
  - note: >-
      On HDP 2.6.5 a table is just plain files, unless you ask for transactions. We make one of each
      kind. A transactional table is also called an ACID table.
    sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.items (name STRING) STORED AS ORC;
      CREATE TABLE sales.orders (id INT, item STRING)
      CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
      INSERT INTO sales.items VALUES ('tea');
      INSERT INTO sales.orders VALUES (1, 'tea');
  - note: A policy, a job that dumps and loads, replicates the database.
    policy: dr
    database: sales
  - replicate: dr
  - ask: The run succeeded. Which tables does the replica have?
    sql: SHOW TABLES IN sales
    on: replica
    rows: [items]
  - note: >-
      Only the plain one. HDP 2.6.5 skips ACID tables without a word, so the orders have no copy. The
      repair is HDP 3 on both sides.
  - note: >-
      The replica goes first, as an old replica cannot load what a new source dumps. The upgrade also
      converts the plain table to an ACID one.
    upgrade: replica
    to: hdp-3.1
    rows: [{ table: sales.items, before: managed, after: full-acid }]
  - note: The source is still old, and goes on working.
    sql: INSERT INTO sales.items VALUES ('jam')
  - replicate: dr
  - ask: The two clusters now differ in version. Did the jam arrive?
    sql: SELECT * FROM sales.items
    on: replica
    rows: [tea, jam]
  - note: Yes. A new replica can follow an old source. Now it is the source's turn.
    upgrade: source
    to: hdp-3.1
    rows: [{ table: sales.items, after: full-acid }, { table: sales.orders, after: full-acid }]
  - note: Nobody edits the policy. It just runs again.
    replicate: dr
  - ask: The first order is older than every event in that dump. Is it on the replica?
    sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea]]
  - note: >-
      Yes. The policy noticed the upgrade, and gave one dump the switch hive.repl.bootstrap.acid.tables.
      That adds a bootstrap of some tables to an incremental dump.
  - note: From here on, ACID changes travel as events.
    sql: UPDATE sales.orders SET item = 'jam' WHERE id = 1
  - replicate: dr
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, jam]]
  - note: >-
      Remember: upgrade the replica first, and keep the policy. If you run REPL DUMP yourself, you must
      give that switch yourself, once.
