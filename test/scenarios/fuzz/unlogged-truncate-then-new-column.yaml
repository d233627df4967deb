name: Rows that an unlogged TRUNCATE left on the replica were committed, though under other columns
clusters:
  source:
    version: hdp-2.6.5
    conf:
      hive.lock.numretries: "12"
  replica:
    conf:
      hive.lock.numretries: "12"
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - policy: dr
    database: shop
  - replicate: dr
  - sql: |
      CREATE TABLE shop.t1 (id INT, v STRING) PARTITIONED BY (p STRING) STORED AS ORC;
      INSERT INTO shop.t1 PARTITION (p='c') VALUES (8, 'ham');
  - sql: TRUNCATE TABLE shop.t1
    as: job4
    hold: truncate.log
  - stop: source
  - start: source
  - sql: ALTER TABLE shop.t1 DROP PARTITION (p='c')
    error: "timed out: it waited for a lock"
  - sql: |
      ALTER TABLE shop.t1 ADD COLUMNS (c10 INT);
      SELECT id, v, p FROM shop.t1;
  - replicate: dr
