name: Settings decide what a partition may be called
clusters:
  source: { conf: { hive.exec.default.partition.name: unknown } }
  target: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='1');
      USE shop;
      CREATE TABLE sales (id INT) PARTITIONED BY (city STRING, till INT);
  - { policy: nightly, database: shop }
  - replicate: nightly
  - sql: INSERT INTO sales PARTITION (city, till) VALUES (1, '', 7), (2, 'Oslo', NULL), (3, 'Oslo', NULL)
  - { sql: SHOW PARTITIONS sales, rows: [city=Oslo/till=unknown, city=unknown/till=7] }
  - sql: DELETE FROM sales WHERE id = 3; UPDATE sales SET id = id * 10
  - replicate: nightly
  - { sql: SELECT * FROM shop.sales, on: target, rows: [[10, unknown, 7], [20, Oslo, null]] }
  - sql: ANALYZE TABLE sales PARTITION (city='Oslo', till='unknown') COMPUTE STATISTICS
  - { sql: "ALTER TABLE sales ADD PARTITION (city='unknown', till=1)", error: 10111 }
  - sql: ALTER TABLE sales DROP PARTITION (till='unknown'); SHOW PARTITIONS sales
    rows: [city=unknown/till=7]

  - sql: SET hive.metastore.partition.name.whitelist.pattern=[\x20-\x7E&&[^,]]*
  - { sql: "ALTER TABLE sales ADD PARTITION (city='a,b', till=1)", error: "Partition value 'a,b' contains a character" }
  - { sql: "INSERT INTO sales PARTITION (city, till) VALUES (4, 'Bergen', 1), (5, 'Tromsø', 1)", error: Tromsø }
  - sql: ALTER TABLE sales PARTITION (city='unknown', till=7) RENAME TO PARTITION (city='a,b', till=7)
    error: not matched by whitelist pattern
  - sql: ALTER TABLE sales ADD PARTITION (city='Mo i Rana', till=1); SHOW PARTITIONS sales
    rows: [city=Mo i Rana/till=1, city=unknown/till=7]

  - note: The replica's metastore has a whitelist of its own.
    configure: { metastore.partition.name.whitelist.pattern: '\w+' }
    on: target
  - { replicate: nightly, error: Partition value 'Mo i Rana' }

  - sql: INSERT INTO sales PARTITION (city, till) SELECT * FROM sales WHERE id < 0
  - sql: SET hive.error.on.empty.partition=true; INSERT INTO sales PARTITION (city, till) SELECT * FROM sales WHERE id < 0
    error: This query creates no partitions
  - sql: INSERT INTO sales PARTITION (city='Oslo', till=1) SELECT id FROM sales WHERE id < 0
