name: The statistics of an aborted write stay stale when a later ALTER follows the bootstrap of a fail-back
clusters:
  source:
    version: hive-4.0
    quirks:
      bootstrap-abort-not-logged: false
      aborted-statistics-turn-accurate: false
  replica:
    version: hive-4.0
    quirks:
      bootstrap-abort-not-logged: false
      aborted-statistics-turn-accurate: false
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.t1 (id INT, v STRING) PARTITIONED BY (p STRING);
      INSERT INTO shop.t1 PARTITION (p='c') VALUES (1, 'nut');
      INSERT INTO shop.t1 PARTITION (p='c') VALUES (3, 'jam');
  - sql: INSERT INTO shop.t1 PARTITION (p='c') VALUES (9, 'rye')
    as: job6
    hold: txn.commit
  - policy: dr
    database: shop
    retries: 0
  - replicate: dr
  - sql: INSERT INTO shop.t1 PARTITION (p='a') VALUES (25, 'ham')
  - continue: job6
    error: already aborted
  - promote: shop
    on: replica
  - sql: ALTER DATABASE shop SET DBPROPERTIES ('repl.source.for'='back')
    on: replica
  - policy: back
    database: shop
    from: replica
    to: source
    retries: 0
  - replicate: back
    fault: dump.event
    error: crashed
  - replicate: back
  - policy: back
    with:
      hive.repl.failover.start: "true"
  - replicate: back
  - policy: back
    with: {}
  - promote: shop
    on: source
  - resume: dr
  - replicate: dr
  - { sql: SELECT count(*) FROM shop.t1, rows: [2] }
