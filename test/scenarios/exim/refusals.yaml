name: EXPORT, IMPORT, CONCATENATE and EXCHANGE PARTITION give Hive's errors
clusters:
  source: &plain
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: *plain
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a AS SELECT 1 AS id;
      CREATE TABLE b (id INT) PARTITIONED BY (y INT, m INT);
      CREATE TABLE b2 LIKE b;
      CREATE TABLE default.b LIKE b;
      CREATE TABLE acid (id INT) PARTITIONED BY (y INT, m INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE named (n INT);
      CREATE TABLE columnar (id INT) STORED AS ORC;
      CREATE TABLE commas (id INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
      CREATE TABLE hashed (id INT) CLUSTERED BY (id) INTO 2 BUCKETS;
      CREATE TABLE hashed_orc (id INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
      CREATE EXTERNAL TABLE x (id INT) STORED AS ORC;
      CREATE VIEW v AS SELECT 1 AS id;
      INSERT INTO b VALUES (1, 2019, 1);
      EXPORT TABLE a TO '/out/a';
      EXPORT TABLE b TO '/out/b';
  - { sql: EXPORT TABLE a TO '/out/a/_metadata', error: Target is not a directory }
  - { sql: EXPORT TABLE b PARTITION (y=1) TO '/out/c', error: 10006 }
  - { sql: EXPORT TABLE nowhere TO '/out/c', error: 10001 }
  - { sql: EXPORT TABLE v TO '/out/c', error: does not emulate EXPORT of a view }
  - { sql: IMPORT FROM '/out/c', error: 10027 }
  - { sql: IMPORT FROM '/out/a', error: 10119 }
  - { sql: IMPORT FROM '/out/b', error: 10118 }
  - { sql: IMPORT TABLE c FROM '/out/a' LOCATION '/out/b', error: 10119 }
  - { sql: IMPORT TABLE nowhere.c FROM '/out/a', error: 10072 }
  - { sql: IMPORT TABLE c PARTITION (y=2019) FROM '/out/b', error: 10006 }
  - { sql: IMPORT TABLE c PARTITION (y=2019) FROM '/out/a', error: 10006 }
  - { sql: IMPORT TABLE named FROM '/out/a', error: Column Schema does not match }
  - { sql: IMPORT TABLE b2 FROM '/out/a', error: Partition Schema does not match }
  - { sql: IMPORT TABLE columnar FROM '/out/a', error: 10120 }
  - { sql: IMPORT TABLE commas FROM '/out/a', error: Serde format does not match }
  - { sql: IMPORT TABLE hashed FROM '/out/a', error: bucketing spec does not match }
  - { sql: IMPORT TABLE a FROM '/out/a' LOCATION '/else', error: Location does not match }
  - { sql: IMPORT EXTERNAL TABLE x FROM '/out/a', error: External table cannot overwrite }
  - { put: /out/bad/_metadata, text: "{}" }
  - { sql: IMPORT FROM '/out/bad', error: Unable to read valid data }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: "IMPORT TABLE c FROM '${dump.dump_dir}/shop/a'", error: does not emulate IMPORT from a replication dump }
  - { sql: "IMPORT TABLE b2 FROM 'hdfs://source:8020/out/b'", on: replica, error: 10303 }
  - { sql: ALTER TABLE a CONCATENATE, error: only supported for RCFile and ORCFile }
  - { sql: ALTER TABLE hashed_orc CONCATENATE, error: bucketed tables }
  - { sql: ALTER TABLE x CONCATENATE, error: only be performed on managed tables }
  - { sql: ALTER TABLE b CONCATENATE, error: no partition desc found }
  - { sql: "ALTER TABLE b PARTITION (y=1, m=1) CONCATENATE", error: partition not found }
  - { sql: ALTER TABLE acid CONCATENATE, error: 10283 }
  - { sql: ALTER TABLE a EXCHANGE PARTITION (y=2019) WITH TABLE b, error: 10235 }
  - { sql: ALTER TABLE acid EXCHANGE PARTITION (y=2019) WITH TABLE b, error: 10236 }
  - { sql: ALTER TABLE b2 EXCHANGE PARTITION (y=1) WITH TABLE b, error: 10006 }
  - { sql: ALTER TABLE b2 EXCHANGE PARTITION (m=1) WITH TABLE b, error: 10234 }
  - { sql: ALTER TABLE b EXCHANGE PARTITION (y=2019) WITH TABLE b, error: 10118 }
  - { sql: ALTER TABLE default.b EXCHANGE PARTITION (y=2019) WITH TABLE b, error: Exchange partition not allowed }
  - { sql: dfs -mkdir -p /warehouse/tablespace/managed/hive/shop.db/b2/y=2019 }
  - { sql: ALTER TABLE b2 EXCHANGE PARTITION (y=2019) WITH TABLE b, error: destination path already exists }
  - { sql: "ALTER TABLE b ADD PARTITION (y=1, m=1) LOCATION '/else'" }
  - { sql: ALTER TABLE b2 EXCHANGE PARTITION (y=1) WITH TABLE b, error: outside its default location }
  - { sql: SELECT * FROM b, rows: [[1, 2019, 1]] }
  - { sql: SHOW TABLES, lacks: [c] }
