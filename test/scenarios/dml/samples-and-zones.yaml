name: TABLESAMPLE picks rows by hash or by count, and time zones follow Java
steps:
  - sql: |
      CREATE EXTERNAL TABLE seats (id INT) CLUSTERED BY (id) INTO 2 BUCKETS TBLPROPERTIES ('bucketing_version'='1');
      CREATE TABLE rooms (id INT);
      INSERT INTO seats VALUES (1), (2), (3), (4), (5);
      INSERT INTO rooms SELECT * FROM seats
  - { sql: SELECT s.id FROM seats TABLESAMPLE (BUCKET 2 OUT OF 2) s, rows: [1, 3, 5] }
  - { sql: SELECT id FROM seats TABLESAMPLE (BUCKET 1 OUT OF 3 ON id + 1), rows: [2, 5] }
  - note: Statistics do not answer for a sample.
    sql: SELECT count(*) FROM rooms TABLESAMPLE (2 ROWS)
    rows: [2]
  - { sql: SELECT * FROM rooms TABLESAMPLE (BUCKET 1 OUT OF 2), error: 10060 }
  - { sql: SELECT * FROM seats TABLESAMPLE (BUCKET 3 OUT OF 2), error: 10061 }
  - { sql: SELECT * FROM seats TABLESAMPLE (0.5 PERCENT), error: TABLESAMPLE by size }
  - sql: |
      SELECT zone, from_utc_timestamp('2024-07-01 00:00:00', zone)
      FROM (SELECT explode(array('Europe/Paris', 'europe/paris', 'PST', 'EST', 'GMT+5:30', '+02:00')) AS zone) z
    rows:
      - [Europe/Paris, "2024-07-01 02:00:00.0"]
      - [europe/paris, "2024-07-01 00:00:00.0"]
      - [PST, "2024-06-30 17:00:00.0"]
      - [EST, "2024-06-30 19:00:00.0"]
      - ["GMT+5:30", "2024-07-01 05:30:00.0"]
      - ["+02:00", "2024-07-01 00:00:00.0"]
  - note: A skipped hour and a repeated one both have the offset from before the change.
    sql: SELECT to_utc_timestamp('2024-03-31 02:30:00', 'Europe/Paris'), to_utc_timestamp('2024-10-27 02:30:00', 'Europe/Paris')
    rows: [["2024-03-31 01:30:00.0", "2024-10-27 00:30:00.0"]]
