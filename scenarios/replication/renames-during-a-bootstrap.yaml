name: A bootstrap dump forbids renames, for as long as it lives
about: >-
  A dump lists tables by name, so it would lose one that is renamed meanwhile. It sets a guard before it reads
  its event id, and the guard dies with it.
covers: [R4]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: SELECT * FROM sales.orders
    as: report
    hold: txn.commit
  - sql: REPL DUMP sales
    as: dump
  - continue: report
  - note: The dump is still waiting for its next poll, and the guard is already up.
    sql: ALTER TABLE sales.orders RENAME TO sales.bookings
    error: bootstrap dump in progress
  - kill: dump
  - sql: ALTER TABLE sales.orders RENAME TO sales.bookings
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: SHOW TABLES IN sales
    on: replica
    rows: [bookings]
