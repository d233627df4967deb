name: A stream's aborted rows stay hidden in a dynamic partition
about: >-
  Shipped Hive records no component for a stream's dynamic partitions, so the initiator forgets the
  aborted transaction and its rows surface. Here the component comes before the first byte.
covers: [R9]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT) PARTITIONED BY (day STRING);
  - { stream: feed, table: web.clicks, write: [[1, mon]] }
  - metastore: SELECT TC_PARTITION FROM TXN_COMPONENTS
    rows: [day=mon]
  - sql: ABORT TRANSACTIONS ${feed.txn}
  - note: The client does not know of the abort. Its next write fails, and closes the connection.
    stream: feed
    write: [[2, tue]]
    error: 10263
  - advance: 1d
  - sql: SELECT * FROM web.clicks
    rows: []
  - sql: SHOW PARTITIONS web.clicks
    rows: [day=mon]
