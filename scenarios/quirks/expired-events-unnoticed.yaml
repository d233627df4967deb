name: A dump whose events have all expired succeeds, and is empty
about: >-
  Hive sees a gap in the log only by the id of an event that follows it. This source has been idle for longer than
  events live, and a dump on HDP 2.6.5 logs no event of its own.
covers: [expired-events-unnoticed]
clusters:
  source: { version: hdp-2.6.5, quirks: { expired-events-unnoticed: true } }
  replica: {}
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: INSERT INTO sales.orders VALUES (1)
  - advance: 2d
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: one
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
    breaks: [converges]
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: []
  - note: The remedy is a new bootstrap.
    sql: DROP DATABASE sales CASCADE
    on: replica
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [1]
