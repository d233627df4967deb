name: The whole life of a policy, from HDP 2.6.5 to a fail-back on HDP 3
about: >
  A warehouse with every kind of table is replicated on HDP 2.6.5, carried through both upgrades,
  extended to external tables, cut off, failed over and failed back.
covers: [U1, U2, U3, A5, E2, E8]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-2.6.5 }
steps:
  - note: Part 1. The warehouse on HDP 2.6.5.
    sql: |
      CREATE DATABASE sales;
      USE sales;
      CREATE TABLE notes (id INT, body STRING);
      CREATE TABLE items (id INT, name STRING) STORED AS ORC;
      CREATE TABLE visits (id INT) PARTITIONED BY (day STRING) STORED AS PARQUET;
      CREATE TABLE stock (id INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
      CREATE TABLE ranks (id INT) CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS STORED AS ORC;
      CREATE TABLE scores (id INT) STORED AS ORC;
      CREATE TABLE orders (id INT, item STRING) PARTITIONED BY (day STRING)
        CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE EXTERNAL TABLE feed (line STRING) LOCATION '/landing/feed';
      CREATE VIEW item_names AS SELECT name FROM items;
      INSERT INTO notes VALUES (1, 'hello');
      INSERT INTO items VALUES (1, 'tea');
      INSERT INTO items VALUES (2, 'jam');
      INSERT INTO visits PARTITION (day='mon') VALUES (1);
      INSERT INTO stock VALUES (1), (2);
      INSERT INTO stock VALUES (3);
      INSERT INTO ranks VALUES (1), (2);
      INSERT INTO scores VALUES (1);
      INSERT INTO orders PARTITION (day='mon') VALUES (1, 'tea'), (2, 'jam'), (3, 'rye');
      UPDATE orders SET item = 'oat' WHERE id = 2;
      DELETE FROM orders WHERE id = 3;
      dfs -chown -R spark /apps/hive/warehouse/sales.db/scores;
  - { put: /landing/feed/monday, text: "first\n" }
  - { policy: dr, database: sales, every: 1h }
  - advance: 90m
  - note: The ACID table and the external table are left out.
    diff: sales
    rows: [[feed, missing], [orders, missing]]

  - note: Part 2. The replica is upgraded first, and goes on taking events.
    upgrade: replica
    to: hdp-3.1
  - sql: |
      INSERT INTO items VALUES (3, 'rye');
      INSERT INTO visits PARTITION (day='tue') VALUES (2);
      INSERT OVERWRITE TABLE notes SELECT 2, 'again';
  - advance: 1h
  - { diff: sales, rows: [[feed, missing], [orders, missing]] }

  - note: Part 3. The source is upgraded, with one insert not yet replicated and one job that never commits.
    sql: INSERT INTO stock VALUES (4)
  - { sql: "INSERT INTO orders PARTITION (day='mon') VALUES (9, 'lost')", as: job, hold: txn.commit }
  - upgrade: source
    to: hdp-3.1
    rows:
      - { table: sales.feed, before: external, after: external }
      - { table: sales.item_names, before: view, after: view }
      - { table: sales.items, before: managed, after: full-acid }
      - { table: sales.notes, before: managed, after: insert-only }
      - { table: sales.orders, before: full-acid, after: full-acid }
      - { table: sales.ranks, before: managed, after: insert-only }
      - { table: sales.scores, before: managed, after: external }
      - { table: sales.stock, before: managed, after: full-acid }
      - { table: sales.visits, before: managed, after: insert-only }
  - sql: |
      DELETE FROM sales.items WHERE id = 2;
      INSERT INTO sales.scores VALUES (2);
  - advance: 1h
  - { sql: SELECT * FROM sales.orders, on: replica, rows: [[1, tea, mon], [2, oat, mon]] }
  - { sql: SELECT * FROM sales.item_names, on: replica, rows: [tea, rye] }
  - note: The ACID tables have arrived. But scores, whose directory was not Hive's, is now external, and its copy falls behind.
    diff: sales
    rows: [[feed, missing], [scores, rows]]

  - note: Part 4. External tables join.
    policy: dr
    external-tables: true
  - advance: 1h
  - { diff: sales, rows: [] }

  - note: Part 5. The network is down for three hours. Runs fail, and the first one after it catches up.
    disconnect: [source, replica]
  - sql: INSERT INTO sales.orders PARTITION (day='tue') VALUES (4, 'fig')
  - { put: /landing/feed/tuesday, text: "second\n" }
  - advance: 3h
  - { runs: dr, contains: [{ state: failed }] }
  - reconnect: [source, replica]
  - advance: 1h
  - { diff: sales, rows: [] }

  - note: Part 6. The source is lost, and with it order 5.
    sql: INSERT INTO sales.orders PARTITION (day='tue') VALUES (5, 'nut')
  - stop: source
  - { promote: sales, on: replica }
  - sql: |
      INSERT INTO sales.orders PARTITION (day='wed') VALUES (6, 'egg');
      UPDATE sales.orders SET item = 'chai' WHERE id = 1;
      SELECT id, item FROM sales.orders;
    on: replica
    rows: [[1, chai], [2, oat], [4, fig], [6, egg]]

  - note: Part 7. The old source is emptied, bootstrapped from the new primary, and takes over again.
    start: source
  - sql: |
      USE default;
      ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for'='');
      DROP DATABASE sales CASCADE;
  - { policy: back, database: sales, from: replica, to: source, external-tables: true }
  - replicate: back
  - { promote: sales, on: source }
  - { diff: sales, rows: [] }
  - { sql: "SELECT id, item FROM sales.orders", rows: [[1, chai], [2, oat], [4, fig], [6, egg]] }
  - { sql: SELECT * FROM sales.feed, rows: [first, second] }
