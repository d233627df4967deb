name: A kept file's name ends in the checksum that it had in its table
covers:
  - TestReplChangeManager.testRecyclePartTable
  - TestReplChangeManager.testRecycleNonPartTable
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
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO b VALUES (2, 1);
  - { sql: dfs -checksum /warehouse/tablespace/managed/hive/shop.db/a/000000_0, save: flat }
  - { sql: dfs -checksum /warehouse/tablespace/managed/hive/shop.db/b/p=1/000000_0, save: part }
  - sql: |
      DROP TABLE a;
      DROP TABLE b;
  - { metastore: "SELECT substr('${flat}', -16) AS flat, substr('${part}', -16) AS part", save: sums }
  - { ls: /apps/hive/cmroot, rows: ["000000_0_${sums.flat}", "000000_0_${sums.part}"] }
