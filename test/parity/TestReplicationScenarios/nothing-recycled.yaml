name: Temporary tables and unreplicated databases send nothing to the CM root
covers:
  - TestReplicationScenarios.testRecycleFileDropTempTable
  - TestReplicationScenarios.testRecycleFileNonReplDatabase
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
      dfs -mkdir -p /apps/hive/cmroot;
      CREATE TEMPORARY TABLE t (id INT);
      INSERT INTO t VALUES (1);
      INSERT OVERWRITE TABLE t VALUES (2);
      TRUNCATE TABLE t;
      INSERT INTO t VALUES (3);
      ALTER TABLE t RENAME TO u;
      DROP TABLE u;
      CREATE DATABASE private;
      USE private;
      CREATE TABLE t (id INT);
      INSERT INTO t VALUES (1);
      INSERT OVERWRITE TABLE t VALUES (2);
      TRUNCATE TABLE t;
      INSERT INTO t VALUES (3);
      ALTER TABLE t RENAME TO u;
      DROP TABLE u;
  - { ls: /apps/hive/cmroot, rows: [] }
