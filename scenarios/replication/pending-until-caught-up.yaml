name: A replica is pending until it has replayed what overlapped its bootstrap
about: >-
  Until then it is not one point in time, so it cannot be bootstrapped from, and its initiator leaves it alone.
covers: [R8, A9]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    as: dump
    hold: dump.table
  - sql: INSERT INTO sales.orders VALUES (1)
  - continue: dump
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for'='next')
    on: replica
  - sql: REPL DUMP sales FROM ${boot.last_repl_id} LIMIT 2
    save: short
  - sql: REPL LOAD sales FROM '${short.dump_dir}'
    on: replica
  - note: That load stopped before the bootstrap's end. A shipped build would have cleared the flag.
    sql: REPL DUMP sales
    on: replica
    error: first incremental dump pending
  - sql: REPL DUMP sales FROM ${short.last_repl_id}
    save: rest
  - sql: REPL LOAD sales FROM '${rest.dump_dir}'
    on: replica
  - sql: REPL DUMP sales
    on: replica
    count: 1
