name: A multi-insert writes several outputs from one FROM clause
steps:
  - sql: |
      CREATE DATABASE fair;
      USE fair;
      CREATE TABLE raw (seat INT, day BIGINT);
      INSERT INTO raw VALUES (1, 100), (2, 101), (3, NULL), (4, 101);
      CREATE TABLE tickets (seat INT) PARTITIONED BY (day BIGINT);
      CREATE TABLE heads (seat INT);
      CREATE TABLE tails (seat INT);
  - { policy: dr, database: fair }
  - replicate: dr
  - sql: |
      FROM raw r
      INSERT OVERWRITE TABLE tickets PARTITION (day) SELECT r.seat, r.day WHERE r.day IS NOT NULL
      INSERT OVERWRITE TABLE tickets PARTITION (day) SELECT r.seat, r.day WHERE r.day IS NULL
      INSERT OVERWRITE DIRECTORY '/out' SELECT count(*)
  - { cat: /out/000000_0, rows: ["4"] }
  - note: No INSERT reads what an earlier one wrote.
    sql: FROM raw INSERT INTO raw SELECT seat + 4, day INSERT INTO heads SELECT count(*)
  - { sql: SELECT seat FROM heads, rows: [4] }
  - note: A subquery runs once, so a random split loses no row and repeats none.
    sql: |
      FROM (SELECT seat, rand() AS coin FROM raw) tossed
      INSERT OVERWRITE TABLE heads SELECT seat WHERE coin < 0.5
      INSERT OVERWRITE TABLE tails SELECT seat WHERE coin >= 0.5
  - note: One branch's condition on a partition key takes nothing from another.
    sql: |
      FROM (SELECT * FROM tickets) t
      INSERT OVERWRITE DIRECTORY '/first' SELECT seat WHERE day = 100
      INSERT OVERWRITE DIRECTORY '/second' SELECT count(*) WHERE day = 101
  - { cat: /second/000000_0, rows: ["2"] }
  - replicate: dr
  - { sql: SELECT seat FROM fair.tickets, on: replica, rows: [1, 2, 3, 4] }
  - sql: SELECT seat FROM fair.heads UNION ALL SELECT seat FROM fair.tails
    on: replica
    rows: [1, 2, 3, 4, 5, 6, 7, 8]
  - { sql: FROM raw INSERT INTO heads SELECT 1 INSERT INTO heads SELECT 2, error: 10087 }
  - { sql: FROM raw INSERT INTO heads SELECT 1 SELECT 2, error: a SELECT without INSERT }
  - note: A violation in the last branch stops the first, though its table has no transactions.
    sql: |
      CREATE EXTERNAL TABLE plain (seat INT);
      CREATE TABLE dated (day BIGINT NOT NULL)
  - { sql: FROM raw INSERT INTO plain SELECT seat INSERT INTO dated SELECT day, error: constraint violated }
  - { sql: SELECT * FROM plain, rows: [] }
