name: Incremental loads and point in time
about: >-
  After the bootstrap, only changes travel. Follow them through the event log, stop the replica in the
  middle of a transaction, and see what its readers get.
covers: [A5, A9, A12]
steps:
  - note: We start with a bootstrapped replica. Ann has 100 in the bank, and Bob has nothing.
    sql: |
      CREATE DATABASE bank WITH DBPROPERTIES ('repl.source.for' = 'dr');
      CREATE TABLE bank.accounts (name STRING, balance INT);
      INSERT INTO bank.accounts VALUES ('ann', 100), ('bob', 0);
      REPL DUMP bank;
    save: bootstrap
  - sql: REPL LOAD bank FROM '${bootstrap.dump_dir}'
    on: replica
  - note: >-
      On the source, one transaction moves 30 from Ann to Bob. Hive edits no file, so it writes one
      delta that deletes the old rows, and one that adds the new.
    sql: UPDATE bank.accounts SET balance = balance + IF(name = 'bob', 30, -30)
  - note: >-
      The metastore records each change as a numbered event. Our update is events 17 to 21. It opens a
      transaction, takes a write id, updates the table's own record twice, and commits.
    metastore: SELECT EVENT_ID, EVENT_TYPE FROM NOTIFICATION_LOG WHERE EVENT_ID >= 17 ORDER BY 1
    rows: [[17, OPEN_TXN], [18, ALLOC_WRITE_ID_EVENT], [19, ALTER_TABLE], [20, ALTER_TABLE], [21, COMMIT_TXN]]
  - note: >-
      An incremental dump holds the events after the number in FROM. We start at the number that the
      bootstrap returned. TO cuts this dump short, so that it ends just before the update's commit.
    sql: REPL DUMP bank FROM ${bootstrap.last_repl_id} TO 20
    save: first
  - note: The replica replays those events in order. The first few are older than our update.
    sql: REPL LOAD bank FROM '${first.dump_dir}'
    on: replica
  - ask: The replica has replayed four of the transfer's five events. What do Ann and Bob have there?
    sql: SELECT * FROM bank.accounts
    on: replica
    rows: [[ann, 100], [bob, 0]]
  - note: >-
      The old balances. A transaction's rows appear only with its commit. So the replica lags, but it
      shows a state that the source really had. This is called point-in-time consistency.
  - note: The next dump starts where the replica stands, and brings the commit.
    sql: REPL DUMP bank FROM ${first.last_repl_id}
    save: second
  - sql: REPL LOAD bank FROM '${second.dump_dir}'
    on: replica
  - sql: SELECT * FROM bank.accounts
    on: replica
    rows: [[ann, 70], [bob, 30]]
  - note: Now replication stops for two days, and nobody notices. The source goes on working.
    sql: INSERT INTO bank.accounts VALUES ('cy', 5)
  - advance: 2d
  - ask: Can the replica still catch up?
    sql: REPL DUMP bank FROM ${second.last_repl_id}
    error: 20016
  - note: >-
      No. The source keeps events for one day, and the ones that the replica needs are gone. The only
      repair is to drop the copy and bootstrap again.
    sql: DROP DATABASE bank CASCADE
    on: replica
  - sql: REPL DUMP bank
    save: again
  - sql: REPL LOAD bank FROM '${again.dump_dir}'
    on: replica
  - sql: SELECT * FROM bank.accounts
    on: replica
    rows: [[ann, 70], [bob, 30], [cy, 5]]
  - note: >-
      Remember: a replica follows the source's event log, and REPL STATUS is its place in that log. It
      can catch up only while the source still has the events that it lacks.
