name: A bootstrap fails if a batch closes between the listing and the checksums
about: >-
  The dump has listed the side file. Closing the batch deletes that without change management, so it
  is in neither place when the dump asks for its checksum.
covers: [A6]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.clicks (id INT);
  - { stream: feed, table: web.clicks, batch-size: 3, write: [1], end: commit }
  - note: The dump waits out the batch's unused transactions, and lists the delta.
    sql: REPL DUMP web
    as: bootstrap
    hold: dump.checksum
  - advance: 61m
  - status: bootstrap
    rows: [held]
  - { stream: feed, end: close }
  - continue: bootstrap
    error: 20012
