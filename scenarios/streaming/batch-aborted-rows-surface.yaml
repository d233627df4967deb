name: Aborted rows of a batch surface on the replica, as duplicates
about: >-
  The shared file holds an aborted transaction's rows, and the last commit copies it whole. A
  replayed transaction has no component, so the replica's initiator forgets the abort, and the rows
  count as committed.
covers: [A6]
breaks: [write-ids]
ignores: [point-in-time]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - sql: REPL DUMP web
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - { stream: feed, write: [2], end: abort }
  - note: The client sends the aborted row again.
    stream: feed
    write: [2]
    end: commit
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - note: At first the aborted write id hides its row.
    sql: SELECT * FROM web.clicks
    on: replica
    rows: [1, 2]
  - advance: 5m
  - ask: What does the replica show after its initiator's next pass?
    sql: SELECT * FROM web.clicks
    on: replica
    rows: [1, 2, 2]
  - note: On the source, the transaction's component keeps it aborted.
    sql: SELECT * FROM web.clicks
    rows: [1, 2]
