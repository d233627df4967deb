name: The replica always shows the source at one point in time
about: >-
  A replayed transaction's files are moved in while it is still open, so readers see all of it or none. LIMIT
  may cut a transaction in two without harm.
covers: [A9, R8]
steps:
  - sql: |
      CREATE DATABASE bank WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE bank.accounts (id INT, balance INT) PARTITIONED BY (branch STRING);
      INSERT INTO bank.accounts VALUES (1, 100, 'north'), (2, 100, 'south');
  - sql: REPL DUMP bank
    save: boot
  - sql: REPL LOAD bank FROM '${boot.dump_dir}'
    on: replica
  - sql: REPL DUMP bank FROM ${boot.last_repl_id}
    save: idle
  - sql: REPL LOAD bank FROM '${idle.dump_dir}'
    on: replica
  - sql: UPDATE bank.accounts SET balance = balance + CASE WHEN id = 1 THEN -30 ELSE 30 END
  - note: This dump ends after the update's OPEN_TXN and ALLOC_WRITE_ID, and before its commit.
    sql: REPL DUMP bank FROM ${idle.last_repl_id} LIMIT 4
    save: half
  - sql: REPL LOAD bank FROM '${half.dump_dir}'
    on: replica
  - metastore: SELECT count(*) FROM TXNS WHERE TXN_TYPE = 1 AND TXN_STATE = 'o'
    on: replica
    rows: [1]
  - sql: REPL DUMP bank FROM ${half.last_repl_id}
    save: rest
  - sql: REPL LOAD bank FROM '${rest.dump_dir}'
    on: replica
    as: load
    hold: { at: load.move, nth: 3 }
  - note: One branch has its new files, and the other does not.
    ls: /warehouse/tablespace/managed/hive/bank.db/accounts/branch=north
    on: replica
    contains: [delta_0000002_0000002_0000]
  - sql: SELECT id, balance FROM bank.accounts
    on: replica
    rows: [[1, 100], [2, 100]]
  - continue: load
  - sql: SELECT id, balance FROM bank.accounts
    on: replica
    rows: [[1, 70], [2, 130]]
