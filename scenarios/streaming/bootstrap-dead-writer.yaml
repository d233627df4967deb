name: A bootstrap copies a dead writer's delta with its side file
about: >-
  An hour after a client dies, HDFS closes its files. The side file stays and is copied too, so on
  the replica it still hides the bytes that were never flushed.
covers: [A6]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - { stream: feed, write: [2] }
  - kill: feed
  - advance: 1h
  - sql: REPL DUMP web
    save: dump
  - sql: REPL LOAD web FROM '${dump.dump_dir}'
    on: replica
  - ls: /warehouse/tablespace/managed/hive/web.db/clicks/delta_0000001_0000003
    on: replica
    contains: [bucket_00000, bucket_00000_flush_length]
  - sql: SELECT * FROM web.clicks
    on: replica
    rows: [1]
  - advance: 1h
  - sql: SELECT * FROM web.clicks
    on: replica
    rows: [1]
