name: The shipped build loads a dump that skips events
about: >-
  Their changes are lost, and loading the missed dump later does nothing. Hive as documented refuses the gap.
covers: [no-continuity-check]
clusters:
  source: {}
  replica: { quirks: { no-continuity-check: true } }
  documented: {}
breaks: [point-in-time, converges]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: documented
  - sql: INSERT INTO sales.orders VALUES (1)
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: missed
  - sql: INSERT INTO sales.orders VALUES (2)
  - sql: REPL DUMP sales FROM ${missed.last_repl_id}
    save: next
  - sql: REPL LOAD sales FROM '${next.dump_dir}'
    on: documented
    error: has only reached event
  - sql: REPL LOAD sales FROM '${next.dump_dir}'
    on: replica
  - sql: REPL LOAD sales FROM '${missed.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [2]
