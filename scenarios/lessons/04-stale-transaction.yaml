name: A stale transaction blocks a bootstrap
about: >-
  A bootstrap dump hangs, and nothing seems wrong with its database. Find the transaction that it waits
  for, learn why it must wait, and see two ways out.
covers: [A7, A8]
steps:
  - note: We want to replicate sales. The same cluster also has a database of logs, which we do not.
    sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for' = 'dr');
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea');
      CREATE DATABASE logs;
      CREATE TABLE logs.lines (line STRING);
  - note: >-
      A job that writes to logs hangs before its commit. It still sends heartbeats, so Hive never times
      it out. Such a transaction is called stale.
    sql: INSERT INTO logs.lines VALUES ('hello')
    as: job
    hold: txn.commit
  - note: We start the bootstrap dump of sales in the background, and give it half an hour.
    sql: REPL DUMP sales
    as: dump
  - advance: 30m
  - ask: The job never touches sales. Is the dump done?
    status: dump
    rows: [waiting]
  - note: >-
      No. The replica will get everything from before the dump as files, and everything after it as
      events. A transaction that is already open falls between the two. Its rows are not committed,
      and its first events are in the past.
  - note: >-
      So the dump waits until every older transaction has ended. It does not look at which database
      they use. Under a row of headings, SHOW TRANSACTIONS lists two: the job, and then the dump.
    sql: SHOW TRANSACTIONS
    contains: [{ txnid: "${job.txn}", state: OPEN }, { txnid: "${dump.txn}", state: OPEN }]
    count: 3
  - ask: Nobody steps in. Does the dump wait for ever?
    continue: dump
    count: 1
  - note: >-
      No. After an hour it aborts whatever it still waits for. The setting is
      hive.repl.bootstrap.dump.open.txn.timeout.
  - ask: The job wakes up and tries to commit. What happens to its work?
    continue: job
    error: already aborted
  - note: >-
      It is lost, and a slow but healthy job would have met the same end. It is better to choose for
      yourself. Here is the same trouble again.
    sql: INSERT INTO logs.lines VALUES ('hello')
    as: job
    hold: txn.commit
  - sql: REPL DUMP sales
    as: dump
  - note: This time an operator checks that the job really is stuck, and aborts its transaction.
    sql: ABORT TRANSACTIONS ${job.txn}
  - note: The dump looks once a minute, finds the way clear, and finishes.
    continue: dump
    save: bootstrap
  - sql: REPL LOAD sales FROM '${bootstrap.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea]]
  - note: >-
      Remember: a bootstrap waits for every older transaction on the whole cluster, and aborts them in
      the end. Run SHOW TRANSACTIONS before you start one.
