name: Never abort a replayed transaction
about: >-
  A transaction has been open on the replica for hours, and it looks just like the stale one of lesson
  4. Abort it, as a tidy operator might, and see what that costs.
covers: [A11, A12]
steps:
  - note: The source has one order.
    sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for' = 'dr');
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea');
  - note: A policy, a job that dumps and loads, replicates the database.
    policy: dr
    database: sales
  - replicate: dr
  - note: A long job starts on the source, and has not committed yet.
    sql: INSERT INTO sales.orders VALUES (2, 'jam')
    as: job
    hold: txn.commit
  - note: >-
      The next run replays the job's first events. That opens a transaction on the replica too, called
      a replayed transaction.
    replicate: dr
  - note: Three hours pass. Nobody sends heartbeats for the replayed transaction.
    advance: 3h
  - ask: A silent transaction is aborted after 5 minutes. Is this one still open?
    metastore: >-
      SELECT TXN_ID, TXN_STATE FROM TXNS JOIN REPL_TXN_MAP ON RTM_TARGET_TXN_ID = TXN_ID
      WHERE RTM_SRC_TXN_ID = ${job.txn}
    on: replica
    rows: [{ TXN_STATE: o }]
    save: replayed
  - note: >-
      Yes, "o" means open. A replayed transaction never times out, as only the source knows how it
      ends. The metastore's table REPL_TXN_MAP ties it to the job's transaction there.
  - note: An operator takes it for a stale one, and aborts it. Hive does not object.
    sql: ABORT TRANSACTIONS ${replayed.TXN_ID}
    on: replica
  - note: >-
      On the source, the job commits. The clusters now disagree about one write. Hive says nothing.
      hivesim does: after every step it checks the promises of replication, called invariants.
    continue: job
    breaks: [write-ids]
  - ask: The next run brings that commit. What can the replica do with it?
    replicate: dr
    error: already aborted
  - note: >-
      Nothing. An aborted transaction cannot commit, and a load cannot skip an event. Every retry would
      stop at the same place, so the policy gives up.
    status: dr
    rows: [needs-admin]
  - note: The only repair is to drop the replica and bootstrap again. For a large database, that is slow.
    sql: DROP DATABASE sales CASCADE
    on: replica
  - resume: dr
  - replicate: dr
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea], [2, jam]]
  - note: >-
      Remember: before you abort a transaction on a replica, look for it in REPL_TXN_MAP. If it is
      there, leave it alone. End it on the source, and the next load ends it on the replica.
