name: A bootstrap copies one snapshot, and only what had committed
about: >-
  Writes go on while a bootstrap dump runs. They are in none of its tables, however late a table is dumped, and
  they arrive with the first incremental.
covers: [A7, R1]
steps:
  - sql: |
      CREATE DATABASE bank WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE bank.debits (amount INT);
      CREATE TABLE bank.credits (amount INT);
      INSERT INTO bank.debits VALUES (10);
  - note: This write fails with its delta in place, so write id 2 is aborted.
    sql: INSERT INTO bank.debits VALUES (666)
    fault: { at: txn.commit, kind: error }
    error: true
  - sql: |
      INSERT INTO bank.debits VALUES (20);
      INSERT INTO bank.credits VALUES (30);
  - sql: REPL DUMP bank
    as: dump
    hold: { at: dump.table, table: debits }
  - note: The dump has done credits, and not yet debits.
    sql: |
      INSERT INTO bank.credits VALUES (5);
      INSERT INTO bank.debits VALUES (5);
  - continue: dump
    save: boot
  - sql: REPL LOAD bank FROM '${boot.dump_dir}'
    on: replica
  - ls: /warehouse/tablespace/managed/hive/bank.db/debits
    on: replica
    rows: [delta_0000001_0000001_0000, delta_0000003_0000003_0000]
  - sql: SELECT (SELECT sum(amount) FROM bank.debits), (SELECT sum(amount) FROM bank.credits)
    on: replica
    rows: [[30, 30]]
  - sql: REPL DUMP bank FROM ${boot.last_repl_id}
    save: inc
  - sql: REPL LOAD bank FROM '${inc.dump_dir}'
    on: replica
  - sql: SELECT sum(amount) FROM bank.debits
    on: replica
    rows: [35]
