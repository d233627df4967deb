name: A load tries a copy five times, and gets past three errors
about: >-
  Hive's own retries ride out a short outage. The fifth attempt is never verified, so after four errors the load
  gives 30045, which is worth retrying.
covers: [A11]
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: INSERT INTO sales.orders VALUES (1)
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: inc
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
    as: load
    hold: load.copy-file
  - disconnect: [source, replica]
  - continue: load
    error: 30045
  - reconnect: [source, replica]
  - sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
    fault: { at: load.copy-file, kind: error, times: 4 }
    error: 30045
  - note: Three errors in a row go unnoticed.
    sql: REPL LOAD sales FROM '${inc.dump_dir}'
    on: replica
    fault: { at: load.copy-file, kind: error, times: 3 }
  - sql: SELECT * FROM sales.orders
    on: replica
    rows: [1]
