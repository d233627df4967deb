name: In strict mode a view's new partition must prune the table below it
steps:
  - sql: |
      CREATE TABLE sales (shop STRING) PARTITIONED BY (day STRING);
      CREATE VIEW by_day PARTITIONED ON (day) AS SELECT shop, day FROM sales;
      CREATE VIEW by_shop PARTITIONED ON (shop) AS SELECT day, shop FROM sales;
      SET hive.mapred.mode=strict;
      ALTER VIEW by_day ADD PARTITION (day = 'mon')
  - { sql: SHOW PARTITIONS by_day, rows: [day=mon] }
  - { sql: ALTER VIEW by_shop ADD PARTITION (shop = 'north'), error: without a partition filter }
