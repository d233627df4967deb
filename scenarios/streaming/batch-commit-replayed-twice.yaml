name: Replaying the last commit of a batch twice adds no duplicates
about: >-
  A load that dies after copying the shared delta copies it again on its retry. The directory is
  replaced, not added to.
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
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
    fault: load.commit-txn
    error: true
  - note: The files are there, and the transaction is still open.
    ls: /warehouse/tablespace/managed/hive/web.db/clicks/delta_0000001_0000003
    on: replica
    contains: [bucket_00000]
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.clicks
    on: replica
    rows: [1, 2, 3]
