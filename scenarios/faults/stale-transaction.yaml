name: A stale transaction holds up the bootstrap
about: >-
  A bootstrap dump waits for every transaction opened before it, in any database. An operator can abort it.
  Otherwise the dump does, after an hour.
covers: [A8]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
      CREATE TABLE default.scratch (id INT);
  - note: A forgotten query on another database is enough.
    sql: SELECT * FROM default.scratch
    as: forgotten
    hold: query.read
  - sql: REPL DUMP sales
    as: dump
  - advance: 30m
  - status: dump
    rows: [waiting]
  - sql: ABORT TRANSACTIONS ${forgotten.txn}
  - note: The dump notices at its next poll.
    advance: 1m
  - status: dump
    rows: [done]
  - continue: dump
  - continue: forgotten
    error: 10263
  - note: This time nobody steps in.
    sql: INSERT INTO sales.orders VALUES (2)
    as: etl
    hold: txn.commit
  - sql: REPL DUMP sales
    save: boot
  - continue: etl
    error: 10263
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [1]
