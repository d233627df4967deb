name: What Hive 4 changed
about: >-
  Hive 4 keeps the events and the deltas, and changes who remembers what. See the two clusters shake
  hands through files, and a fail-back that does not copy everything again.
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
      On Hive 3 you carry a folder and an event id from one statement to the next. On Hive 4 both
      sides only name the same root folder. With no earlier dump in it, a dump is a bootstrap.
    sql: REPL DUMP sales ${forth}
    save: first
  - sql: INSERT INTO sales.orders VALUES (2, 'jam')
  - ask: There is a new order, and the first dump has not been loaded. What does a second dump return?
    sql: REPL DUMP sales ${forth}
    count: 0
  - note: Nothing, and no error either. It waits for the replica. The load finds the dump by itself.
    sql: REPL LOAD sales INTO sales ${forth}
    on: replica
  - note: The load has left its receipt in the dump, beside the one that the dump wrote.
    ls: ${first.dump_dir}/hive
    contains: [_finished_dump, _finished_load]
  - note: Now the same two statements carry the events since.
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
      On Hive 3 the old source would now need a whole new bootstrap. Hive 4 has a way back, in two
      cycles. The first dump only says where replication had stopped.
    sql: REPL DUMP sales ${back}
    on: replica
    save: question
  - note: Its load changes no rows. The old source answers with the tables that it has changed since.
    sql: REPL LOAD sales INTO sales ${back}
  - ask: Will the archive, which nobody has touched, be copied again?
    ls: ${question.dump_dir}/table_diff_complete
    on: replica
    rows: [orders]
  - note: No. The second cycle sends only the listed tables whole.
    sql: REPL DUMP sales ${back}
    on: replica
  - sql: REPL LOAD sales INTO sales ${back}
  - ask: Does the old source keep its ham?
    sql: SELECT * FROM sales.orders
    rows: [[1, tea], [2, jam], [4, rye]]
  - note: >-
      No. The way back is cheaper than a bootstrap, and merges no more than one. Remember: on Hive 4
      the dumps keep the place, and a statement that succeeds may have done nothing. Watch the lag,
      not the errors.
