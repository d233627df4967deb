name: A dump in the middle of a batch loses point-in-time consistency
about: >-
  The first commit of a batch lists no files. The replica commits its write id and copies nothing,
  so the rows are missing until the batch's last commit arrives.
covers: [A6]
breaks: [point-in-time]
ignores: [converges]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - sql: REPL DUMP web
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - ask: The source has committed row 1, and the load has succeeded. Is the row here?
    sql: SELECT * FROM web.clicks
    on: replica
    rows: []
  - { stream: feed, write: [2], end: commit }
  - { stream: feed, write: [3], end: commit }
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - note: The last commit brings the whole delta.
    sql: SELECT * FROM web.clicks
    on: replica
    rows: [1, 2, 3]
