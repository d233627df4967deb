name: A query that compared a partition key as a date has no bearing on which partitions can be added
clusters: { source: { version: hive-4.0 } }
steps:
  - sql: |
      CREATE EXTERNAL TABLE rain (mm INT) PARTITIONED BY (taken STRING);
      INSERT INTO rain PARTITION (taken = '2020-01-01') VALUES (5)
  - { sql: SELECT mm FROM rain WHERE taken = DATE '2020-01-01', rows: [5] }
  - sql: ALTER TABLE rain ADD PARTITION (taken = '0000-01-01')
  - { sql: SHOW PARTITIONS rain, rows: [taken=0000-01-01, taken=2020-01-01] }
  - sql: |
      ALTER TABLE rain DROP PARTITION (taken = '0000-01-01'), PARTITION (taken = '2020-01-01');
      INSERT INTO rain PARTITION (taken = '2020-1-1') VALUES (6)
  - { sql: SELECT mm FROM rain WHERE taken = DATE '2020-01-01', rows: [6] }
