name: Imports, exchanges and concatenations reach a replica that is behind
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
      CREATE TABLE a (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      CREATE TABLE t (id INT) PARTITIONED BY (p INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
  - { policy: dr, database: shop }
  - { replicate: dr }
  - sql: |
      INSERT INTO a VALUES (1, 1), (2, 2);
      INSERT INTO a VALUES (3, 1);
      EXPORT TABLE a TO '/out/a';
      IMPORT TABLE t FROM '/out/a';
      IMPORT TABLE b PARTITION (p=2) FROM '/out/a';
      ALTER TABLE a PARTITION (p=1) CONCATENATE;
      ALTER TABLE b EXCHANGE PARTITION (p=1) WITH TABLE a;
  - { replicate: dr }
  - { sql: SELECT * FROM shop.a, on: replica, rows: [[2, 2]] }
  - { sql: SELECT * FROM shop.b, on: replica, rows: [[1, 1], [3, 1], [2, 2]] }
  - { sql: SELECT * FROM shop.t, on: replica, rows: [[1, 1], [3, 1], [2, 2]] }
