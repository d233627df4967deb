name: A deleted directory of an ACID table or partition fails the dump
covers:
  - TestReplicationScenariosAcidTables.testDumpAcidTableWithPartitionDirMissing
  - TestReplicationScenariosAcidTables.testDumpAcidTableWithTableDirMissing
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
