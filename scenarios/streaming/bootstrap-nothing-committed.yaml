name: A bootstrap skips a batch that has committed nothing
about: >-
  A delta without a valid write id is not listed, so its open file does the dump no harm. The same
  goes for a batch that opens after the dump's transaction. Its commits arrive with the incremental
  loads.
covers: [A6]
ignores: [point-in-time]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - { stream: early, table: web.clicks, batch-size: 3, write: [0] }
  - note: The dump waits for that batch, and has aborted it by the time it gets to the table.
    sql: REPL DUMP web
    as: bootstrap
    hold: dump.table
  - advance: 61m
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - continue: bootstrap
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - ls: /warehouse/tablespace/managed/hive/web.db/clicks
    on: replica
    rows: []
  - { stream: feed, write: [2], end: commit }
  - { stream: feed, write: [3], end: commit }
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.clicks
    on: replica
    rows: [1, 2, 3]
