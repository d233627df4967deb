name: A bootstrap copies a closed batch, aborted rows and all
about: >-
  A bootstrap lists the directory instead of the write log, so it finds every committed row. It also
  copies the aborted ones. They stay hidden only if the compaction that the load queues runs before
  the initiator forgets the abort.
covers: [A6]
breaks: [committed-only]
ignores: [write-ids]
clusters:
  source: {}
  replica: {}
  idle:
    conf: { hive.compactor.worker.threads: 0 }
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - { stream: feed, write: [2], end: commit }
  - { stream: feed, write: [3], end: abort }
  - { stream: feed, end: close }
  - sql: REPL DUMP web
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - note: A second replica, which has no workers, loads the same dump.
    sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: idle
  - advance: 10m
  - note: The first replica has compacted the aborted row away.
    sql: SELECT * FROM web.clicks
    on: replica
    rows: [1, 2]
  - ask: And the one without workers?
    sql: SELECT * FROM web.clicks
    on: idle
    rows: [1, 2, 3]
