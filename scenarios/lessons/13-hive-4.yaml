name: What Hive 4 changed
about: >-
  Hive 4 has the same events and deltas, but it keeps track of the dumps for you. See how the two
  clusters signal to each other through files, and a fail-back that does not copy everything again.
  Play lesson 12 first.
clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0, quirks: { unacknowledged-bootstrap-is-stuck: false } }
vars:
  forth: WITH ('hive.repl.rootdir' = 'hdfs://source:8020/repl')
  back: WITH ('hive.repl.rootdir' = 'hdfs://replica:8020/repl')
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT, item STRING);
      CREATE TABLE sales.archive (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea');
      INSERT INTO sales.archive VALUES (0, 'salt');
  - note: >-
      On Hive 3 you pass a dump's folder to the load, and an event number to the next dump. On Hive 4
      both statements only name one root folder. Below it, c2FsZXM= is the name sales in Base64. There
      is no earlier dump there, so this one is a bootstrap.
    sql: REPL DUMP sales ${forth}
    save: first
  - sql: INSERT INTO sales.orders VALUES (2, 'jam')
  - ask: There is a new order, and the first dump has not been loaded. What does a second dump return?
    sql: REPL DUMP sales ${forth}
    count: 0
  - note: >-
      Nothing, and no error either. Hive 4 makes no new dump until the last one is loaded. The load
      finds that dump by itself.
    sql: REPL LOAD sales INTO sales ${forth}
    on: replica
  - note: >-
      The dump wrote the file _finished_dump when it was complete. The load has now added its receipt,
      _finished_load.
    ls: ${first.dump_dir}/hive
    contains: [_finished_dump, _finished_load]
  - note: With the receipt there, the same two statements carry the newer events, and so the jam.
    sql: REPL DUMP sales ${forth}
  - sql: REPL LOAD sales INTO sales ${forth}
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea], [2, jam]]
  - note: Next, a failover. The source takes an order for ham that never reaches the replica.
    sql: INSERT INTO sales.orders VALUES (3, 'ham')
  - note: The replica takes over, and gets an order for rye.
    promote: sales
    on: replica
  - sql: INSERT INTO sales.orders VALUES (4, 'rye')
    on: replica
  - note: >-
      Now we replicate in the other direction. On Hive 3 the old source would need a whole new
      bootstrap. Hive 4 does it with two rounds of dump and load. The first dump only says where
      replication had stopped.
    sql: REPL DUMP sales ${back}
    on: replica
    save: question
  - note: >-
      Its load changes no rows. The old source writes a list into that dump, of the tables that it has
      changed since replication stopped.
    sql: REPL LOAD sales INTO sales ${back}
  - ask: Will the archive, which nobody has touched, be copied again?
    ls: ${question.dump_dir}/table_diff_complete
    on: replica
    rows: [orders]
  - note: No. The second round copies only the listed tables in full.
    sql: REPL DUMP sales ${back}
    on: replica
  - sql: REPL LOAD sales INTO sales ${back}
  - ask: Does the old source keep its ham?
    sql: SELECT * FROM sales.orders
    rows: [[1, tea], [2, jam], [4, rye]]
  - note: >-
      No. Its orders were replaced, not merged, so save such rows before you fail back. Remember: on
      Hive 4 a dump that succeeds may have done nothing. Watch how far the replica lags, and not only
      for errors.
