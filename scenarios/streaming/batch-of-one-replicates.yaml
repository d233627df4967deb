name: Streaming with a batch size of 1 replicates correctly
about: >-
  Each transaction has a delta of its own, and its commit lists that delta's files. Nothing that
  aborts or dies is ever copied, and DDL can run between two transactions.
covers: [A6]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - sql: REPL DUMP web
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - { stream: feed, table: web.clicks, write: [1], end: commit }
  - { stream: feed, write: [2], end: abort }
  - sql: ALTER TABLE web.clicks ADD COLUMNS (page STRING)
  - { stream: feed, write: [[3, home]], end: commit }
  - note: The client dies in the middle of a transaction, which then times out.
    stream: feed
    write: [[4, cart]]
  - kill: feed
  - advance: 10m
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - advance: 1h
  - sql: SELECT * FROM web.clicks
    on: replica
    rows: [[1, null], [3, home]]
  - diff: web
    rows: []
