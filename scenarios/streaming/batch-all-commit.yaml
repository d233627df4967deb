name: A batch of 3 arrives whole with its last commit
about: >-
  A batch's transactions share one delta, and only the last commit lists its files. If that commit
  comes, the replica ends up right, even if it wrote nothing. While the load runs, the replica still
  passes through states that the source never had.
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
  - note: While the batch is open, a side file tells readers how far to read.
    ls: /warehouse/tablespace/managed/hive/web.db/clicks/delta_0000001_0000003
    contains: [bucket_00000, bucket_00000_flush_length]
  - { stream: feed, write: [], end: commit }
  - ls: /warehouse/tablespace/managed/hive/web.db/clicks/delta_0000001_0000003
    lacks: [bucket_00000_flush_length]
  - note: Three transactions have committed, and one has logged files.
    metastore: SELECT WNL_WRITEID FROM TXN_WRITE_NOTIFICATION_LOG
    rows: [3]
  - sql: REPL DUMP web FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.clicks
    on: replica
    rows: [1, 2]
