name: A deleted table or partition directory fails a bootstrap dump
covers:
  - TestReplicationScenarios.testDumpWithTableDirMissing
  - TestReplicationScenarios.testDumpWithPartitionDirMissing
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
      CREATE TABLE a (id INT);
      INSERT INTO a VALUES (1);
      dfs -rm -r /warehouse/tablespace/managed/hive/shop.db/a;
  - { sql: REPL DUMP shop, error: 20012 }
  - sql: |
      DROP TABLE a;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO b VALUES (1, 1), (2, 2);
      dfs -rm -r /warehouse/tablespace/managed/hive/shop.db/b/p=2;
  - { sql: REPL DUMP shop, error: 20012 }
