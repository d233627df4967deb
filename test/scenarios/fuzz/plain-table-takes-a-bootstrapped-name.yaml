name: A plain table that takes a name during a dump is not held to the table before it
clusters:
  source:
    version: hdp-2.6.5
    conf:
      hive.strict.managed.tables: "false"
      hive.create.as.acid: "false"
      hive.create.as.insert.only: "false"
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.t1 (id INT, v STRING) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
  - upgrade: source
    to: hdp-3.1
  - policy: dr
    database: shop
    exclude: t1
  - replicate: dr
  - sql: ALTER TABLE shop.t1 RENAME TO shop.t2
  - replicate: dr
    as: job6
    hold: dump.table
  - sql: |
      DROP TABLE shop.t2;
      CREATE TABLE shop.t2 (id INT, v STRING) PARTITIONED BY (p STRING) STORED AS ORC;
  - continue: job6
