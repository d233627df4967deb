name: A dump that another dump has aborted fails for that reason
clusters:
  source: {}
  replica: {}
  third: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr,dr2');
      CREATE TABLE shop.t1 (id INT, v STRING);
  - policy: dr
    database: shop
    retries: 0
  - replicate: dr
    as: job3
    hold: dump.table
  - sql: |
      INSERT INTO shop.t1 VALUES (15, 'nut');
      ALTER TABLE shop.t1 COMPACT 'major';
  - advance: 1m
  - policy: dr2
    database: shop
    to: third
    retries: 0
  - replicate: dr2
    as: job10
    hold: dump.files
  - sql: INSERT INTO shop.t1 VALUES (21, 'egg')
    as: job11
    hold: txn.commit
  - sql: DROP TABLE shop.t1
    error: "timed out: it waited for a lock"
  - continue: job3
    error: 10262
  - kill: job10
  - kill: job11
