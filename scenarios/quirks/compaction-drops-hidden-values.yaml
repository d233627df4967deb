name: Compaction drops the values of a column that an old partition lacks
about: >-
  A column that is added without CASCADE is written to an old partition's files, but not read from them. Compacting
  an insert-only table is a query, so it loses those values. Each cluster compacts for itself, so the two then differ.
covers: [compaction-drops-hidden-values]
clusters:
  source: { quirks: { compaction-drops-hidden-values: true } }
  replica: {}
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT) PARTITIONED BY (day INT) STORED AS TEXTFILE;
      INSERT INTO sales.orders PARTITION (day=1) VALUES (1);
  - { policy: dr, database: sales }
  - replicate: dr
  - sql: |
      ALTER TABLE sales.orders ADD COLUMNS (item STRING);
      INSERT INTO sales.orders PARTITION (day=1) VALUES (2, 'jam');
      ALTER TABLE sales.orders PARTITION (day=1) COMPACT 'major';
  - advance: 1m
  - note: The operator finds the jam missing, and gives the partition its column.
    sql: ALTER TABLE sales.orders PARTITION (day=1) ADD COLUMNS (item STRING)
  - replicate: dr
    breaks: [committed-only, point-in-time, converges]
  - { sql: SELECT item FROM sales.orders WHERE id = 2, on: replica, rows: [jam] }
  - ask: The replica has the jam now. Has the source?
    sql: SELECT item FROM sales.orders WHERE id = 2
    rows: [null]
    symptom: true
  - diagnosis: The partition was compacted. Look whether that was after the write, and before it got the column.
    metastore: SELECT CC_PARTITION, CC_TYPE FROM COMPLETED_COMPACTIONS WHERE CC_TABLE = 'orders'
    rows: [[day=1, a]]
  - note: Write the partition again, with the values that the other cluster still has.
    sql: INSERT OVERWRITE TABLE sales.orders PARTITION (day=1) VALUES (1, NULL), (2, 'jam')
    remedy: repair
  - replicate: dr
  - { diff: sales, rows: [] }
