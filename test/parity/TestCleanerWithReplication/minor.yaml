name: After a minor compaction the cleaner recycles only the merged deltas
covers:
  - TestCleanerWithReplication.cleanupAfterMinorTableCompaction
  - TestCleanerWithReplication.cleanupAfterMinorPartitionCompaction
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) TBLPROPERTIES ('no_auto_compaction'='true');
      CREATE TABLE b (id INT) PARTITIONED BY (p INT) TBLPROPERTIES ('no_auto_compaction'='true');
      INSERT OVERWRITE TABLE a VALUES (1);
      INSERT INTO a VALUES (2);
      INSERT INTO a VALUES (3);
      INSERT OVERWRITE TABLE b PARTITION (p=1) VALUES (4);
      INSERT INTO b VALUES (5, 1);
      INSERT INTO b VALUES (6, 1);
      ALTER TABLE a COMPACT 'minor';
  - { advance: 10m }
  - { ls: /warehouse/tablespace/managed/hive/shop.db/a, rows: [base_0000001, delete_delta_0000002_0000003, delta_0000002_0000003] }
  - { sql: dfs -ls -C /apps/hive/cmroot/bucket_*, count: 2 }
  - { sql: ALTER TABLE b PARTITION (p=1) COMPACT 'minor' }
  - { advance: 10m }
  - { ls: /warehouse/tablespace/managed/hive/shop.db/b/p=1, rows: [base_0000001, delete_delta_0000002_0000003, delta_0000002_0000003] }
  - { sql: dfs -ls -C /apps/hive/cmroot/bucket_*, count: 4 }
