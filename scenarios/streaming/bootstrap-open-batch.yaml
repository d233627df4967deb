name: A bootstrap fails while a batch's files are open
about: >-
  The dump waits for the batch's unused transactions, and aborts them after an hour. But the client
  still has the shared file open, and HDFS gives no checksum for such a file.
covers: [A6]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - sql: REPL DUMP web
    error: 30045
  - note: Once the client has closed its files, the dump works.
    stream: feed
    end: close
  - sql: REPL DUMP web
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.clicks
    on: replica
    rows: [1]
