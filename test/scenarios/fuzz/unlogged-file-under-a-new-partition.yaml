name: A file that a failed insert left stays excused when the table has become transactional
clusters:
  source:
    version: hdp-2.6.5
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.t1 (id INT, v STRING) PARTITIONED BY (p STRING) STORED AS ORC;
  - sql: INSERT INTO shop.t1 PARTITION (p='a') VALUES (1, 'rye')
    fault: write.log
    error: crashed
  - upgrade: source
    to: hdp-3.1
  - sql: ALTER TABLE shop.t1 RENAME TO shop.t3
  - policy: dr
    database: shop
  - replicate: dr
  - sql: |
      INSERT INTO shop.t3 PARTITION (p='a') VALUES (16, 'tea');
      SELECT id, v, p FROM shop.t3;
  - replicate: dr
