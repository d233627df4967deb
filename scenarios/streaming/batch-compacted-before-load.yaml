name: A batch that the source has compacted comes from change management
about: >-
  The cleaner moves the shared delta to the change management root, where a load finds it by its
  checksum. Once that copy has expired the load fails, as it would with a batch size of 1.
covers: [A6]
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
  - { stream: feed, write: [2], end: commit }
  - { stream: feed, write: [3], end: commit }
  - sql: ALTER TABLE web.clicks COMPACT 'major'
  - advance: 1m
  - ls: /warehouse/tablespace/managed/hive/web.db/clicks
    rows: [base_0000003]
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.clicks
    on: replica
    rows: [1, 2, 3]
  - { stream: feed, write: [4], end: commit }
  - { stream: feed, write: [5], end: commit }
  - { stream: feed, write: [6], end: commit }
  - sql: ALTER TABLE web.clicks COMPACT 'major'
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: late
  - note: This dump is loaded after the 24 hours for which change management keeps files.
    advance: 2d
  - sql: REPL LOAD web FROM '${late.dump_dir}'
    on: replica
    error: 20018
