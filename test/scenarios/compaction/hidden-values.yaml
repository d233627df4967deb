name: Compaction keeps the values that an old partition has no column for
steps:
  - sql: |
      CREATE TABLE orders (id INT) PARTITIONED BY (day INT) STORED AS TEXTFILE;
      INSERT INTO orders PARTITION (day=1) VALUES (1);
      ALTER TABLE orders ADD COLUMNS (item STRING);
      INSERT INTO orders PARTITION (day=1) VALUES (2, 'jam');
      ALTER TABLE orders PARTITION (day=1) COMPACT 'major';
  - advance: 1m
  - { ls: /warehouse/tablespace/managed/hive/orders/day=1, rows: [base_0000003] }
  - { sql: "SELECT id, item FROM orders", rows: [[1, null], [2, null]] }
  - sql: ALTER TABLE orders PARTITION (day=1) ADD COLUMNS (item STRING)
  - { sql: "SELECT id, item FROM orders", rows: [[1, null], [2, jam]] }
