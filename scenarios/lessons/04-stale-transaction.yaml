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
  - note: >-
      Nobody types dumps and loads for long. A policy is a job that does it. Each of its runs makes a
      dump and loads it, and the first run bootstraps.
    policy: dr
    database: sales
  - note: We start that first run in the background, and give its dump half an hour.
    replicate: dr
    as: bootstrap
  - advance: 30m
  - ask: The job never touches sales. Is the dump done?
    status: bootstrap
    rows: [waiting]
  - note: >-
      No. The replica will get everything from before the dump as files, and everything after it as
      events. A transaction that is already open falls between the two. Its rows are not committed,
      and its first events are in the past.
  - note: >-
      So the dump waits until every older transaction has ended. It does not look at which database
      they use. Under a row of headings, SHOW TRANSACTIONS lists two: the job, and then the dump.
    sql: SHOW TRANSACTIONS
    contains: [{ txnid: "${job.txn}", state: OPEN }, { state: OPEN }]
    count: 3
  - note: >-
      Nobody steps in, but the dump does not wait for ever. After an hour it aborts whatever it still
      waits for, and goes on. The setting is hive.repl.bootstrap.dump.open.txn.timeout.
    continue: bootstrap
  - ask: The job wakes up and tries to commit. What happens to its work?
    continue: job
    error: already aborted
  - note: >-
      It is lost, and a slow but healthy job would have met the same end. It is better to choose for
      yourself. We drop the copy, and meet the same trouble again.
    sql: DROP DATABASE sales CASCADE
    on: replica
  - sql: INSERT INTO logs.lines VALUES ('hello')
    as: job
    hold: txn.commit
  - replicate: dr
    as: bootstrap
  - note: This time an operator checks that the job really is stuck, and aborts its transaction.
    sql: ABORT TRANSACTIONS ${job.txn}
  - note: The dump looks once a minute, and finds the way clear. The load follows.
    continue: bootstrap
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea]]
  - note: >-
      Remember: a bootstrap waits for every older transaction on the whole cluster, and aborts them in
      the end. Run SHOW TRANSACTIONS before you start one.
