name: A batch that ends without its last commit loses committed rows
about: >-
  The harm of a batch size above 1. If the last transaction aborts or the connection closes before
  it, no commit ever lists the batch's files. Every load succeeds, and the rows never arrive.
covers: [A6]
breaks: [point-in-time, converges]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - sql: REPL DUMP web
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - { stream: feed, write: [2], end: commit }
  - { stream: feed, write: [3], end: abort }
  - note: The next batch is closed after one commit, with the same effect.
    stream: feed
    write: [4]
    end: commit
  - { stream: feed, end: close }
  - sql: SELECT * FROM web.clicks
    rows: [1, 2, 4]
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - ask: Which of the three committed rows does the replica have?
    sql: SELECT * FROM web.clicks
    on: replica
    rows: []
  - note: Compaction is not replicated, so it cannot repair the loss.
    sql: ALTER TABLE web.clicks COMPACT 'major' AND WAIT
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - diff: web
    rows: [[clicks, rows]]
