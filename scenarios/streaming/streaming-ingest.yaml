name: Rows are appended through the streaming API
about: >-
  A stream writes straight into a delta, with no staging and no statement. Its rows show once their
  transaction commits, and it adds the partitions that it needs.
covers: [A3]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT, page STRING) PARTITIONED BY (day STRING);
  - note: This stream names no partition, so each row ends in its own.
    stream: feed
    table: web.clicks
    write: [[1, home, mon], [2, cart, tue]]
  - ls: /warehouse/tablespace/managed/hive/web.db/clicks/day=mon
    rows: [delta_0000001_0000001]
  - ask: The file is in place. Does a query see its rows?
    sql: SELECT * FROM web.clicks
    rows: []
  - { stream: feed, end: commit }
  - { stream: feed, write: [[3, help, mon]], end: abort }
  - { stream: feed, end: close }
  - note: This one writes to a single partition.
    stream: wednesday
    table: web.clicks
    partition: { day: wed }
    write: [[4, home]]
    end: commit
  - sql: SELECT * FROM web.clicks
    rows: [[1, home, mon], [2, cart, tue], [4, home, wed]]
