name: A crash in the middle of a load
about: >-
  Loads take time, and machines die. Kill a load at its worst moment, see what it leaves behind, and
  find out why the repair is so simple.
covers: [A5, A9, A11]
steps:
  - note: We start with a bootstrapped replica of an empty table.
    sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for' = 'dr');
      CREATE TABLE sales.orders (id INT, item STRING);
      REPL DUMP sales;
    save: bootstrap
  - sql: REPL LOAD sales FROM '${bootstrap.dump_dir}'
    on: replica
  - note: The source takes three orders, each in a transaction of its own. One dump holds them all.
    sql: |
      INSERT INTO sales.orders VALUES (1, 'tea');
      INSERT INTO sales.orders VALUES (2, 'jam');
      INSERT INTO sales.orders VALUES (3, 'ham');
      REPL DUMP sales FROM ${bootstrap.last_repl_id};
    save: dump
  - note: >-
      To replay a commit, a load first copies the files and then commits. We crash it between the two,
      in the second order.
    sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
    fault: { at: load.commit-txn, nth: 2 }
    error: true
  - note: Nothing is rolled back. The deltas of the tea and the jam are both on the replica.
    ls: /warehouse/tablespace/managed/hive/sales.db/orders
    on: replica
    rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000]
  - ask: What does a reader on the replica see?
    sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea]]
  - note: >-
      Only the tea. The jam's transaction is still open on the replica, so snapshots skip its delta.
      The replica is behind, but it is not damaged.
  - note: >-
      After each event, a load stamps the database with that event's id. REPL STATUS reads the stamp.
      It is short of the last_repl_id that the dump returned.
    sql: REPL STATUS sales
    on: replica
    rows: [{ last_repl_id: { gt: "${bootstrap.last_repl_id}", lt: "${dump.last_repl_id}" } }]
  - note: The repair is to run the very same load again.
    sql: REPL LOAD sales FROM '${dump.dump_dir}'
    on: replica
  - ask: The tea has been in two loads, and the jam was copied twice. Are there duplicates?
    sql: SELECT * FROM sales.orders
    on: replica
    rows: [[1, tea], [2, jam], [3, ham]]
  - note: >-
      No. The load skipped the events up to the stamp. It replayed the jam's commit, and the new copy
      of that delta replaced the old one.
  - note: The diff step compares both sides and lists each table that differs. There is none.
    diff: sales
    rows: []
  - note: "Remember: after a crash, clean up nothing. Load the same dump again."
