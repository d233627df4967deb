name: A CTAS arrives empty if its load is retried
about: >-
  The write id of a CTAS is allocated before its table exists. The load dies after it has created the table, so the
  retry drops the table, and the write id goes with it. The files arrive, but stay hidden until the table's next
  write.
covers: [retried-ctas-loses-write-id]
clusters:
  source: {}
  replica: { quirks: { retried-ctas-loses-write-id: true } }
steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1), (2);
  - sql: REPL DUMP sales
    save: boot
  - sql: REPL LOAD sales FROM '${boot.dump_dir}'
    on: replica
  - sql: CREATE TABLE sales.copy AS SELECT * FROM sales.orders
  - sql: REPL DUMP sales FROM ${boot.last_repl_id}
    save: one
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
    fault: { at: load.stamp, table: copy }
    error: true
  - note: On a shipped build, the drop finds the table only if the load's session is in its database.
    sql: USE sales
    on: replica
  - sql: REPL LOAD sales FROM '${one.dump_dir}'
    on: replica
    breaks: [converges, point-in-time]
  - sql: SELECT * FROM sales.copy
    on: replica
    rows: []
    symptom: true
  - diagnosis: The replica has no write id counter for the table.
    metastore: SELECT NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_TABLE = 'copy'
    on: replica
    rows: []
  - note: The remedy is one more write.
    sql: INSERT INTO sales.copy VALUES (3)
    remedy: statement
  - sql: REPL DUMP sales FROM ${one.last_repl_id}
    save: two
  - sql: REPL LOAD sales FROM '${two.dump_dir}'
    on: replica
  - sql: SELECT * FROM sales.copy
    on: replica
    rows: [1, 2, 3]
