name: Renames combine with the external and the ACID bootstrap while the policy stays the same
covers:
  - TestTableLevelReplicationScenarios.testRenameTableScenariosExternalTable
  - TestTableLevelReplicationScenarios.testBootstrapExternalTablesIncrementalPhaseWithIncludeAndExcludeList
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
      CREATE EXTERNAL TABLE in1 AS SELECT 1 AS id;
      CREATE EXTERNAL TABLE in2 AS SELECT 2 AS id;
      CREATE EXTERNAL TABLE in9 AS SELECT 9 AS id;
      CREATE EXTERNAL TABLE out1 AS SELECT 3 AS id;
      CREATE TABLE in3 STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT 4 AS id;
      CREATE TABLE out2 STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT 5 AS id;
      CREATE TABLE in4 AS SELECT 6 AS id;
  - { sql: "REPL DUMP shop.'in.'.'in9' WITH ('hive.in.repl.test'='true', 'hive.repl.dump.include.acid.tables'='false')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy; SHOW TABLES, on: replica, rows: [in4] }
  - sql: |
      ALTER TABLE in1 RENAME TO out3;
      ALTER TABLE in3 RENAME TO out4;
      ALTER TABLE in4 RENAME TO out5;
      ALTER TABLE out1 RENAME TO in5;
      ALTER TABLE out2 RENAME TO in6;
  - { sql: "REPL DUMP shop.'in.'.'in9' FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true', 'hive.repl.bootstrap.acid.tables'='true')", save: dump }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [in2, in5, in6] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [in2, in5, in6] }
  - { sql: SELECT id FROM in2 UNION ALL SELECT id FROM in5 UNION ALL SELECT id FROM in6, on: replica, rows: [2, 3, 5] }
