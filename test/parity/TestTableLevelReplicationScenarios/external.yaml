name: Only the external tables inside a policy are listed and loaded
covers:
  - TestTableLevelReplicationScenarios.testBootstrapExternalTablesWithIncludeAndExcludeList
  - TestTableLevelReplicationScenarios.testBootstrapExternalTablesIncrementalPhaseWithIncludeAndExcludeList
  - TestTableLevelReplicationScenarios.testReplacePolicyOnBootstrapExternalTablesIncrementalPhase
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE a1 (id INT) LOCATION '/data/a1';
      CREATE EXTERNAL TABLE a2 (id INT) LOCATION '/data/a2';
      CREATE EXTERNAL TABLE b1 (id INT) LOCATION '/data/b1';
      INSERT INTO a1 VALUES (1);
      INSERT INTO a2 VALUES (2);
      INSERT INTO b1 VALUES (3);
  - { sql: REPL DUMP shop.'a.*'.'a2' WITH ('hive.repl.include.external.tables'='true'), save: whole }
  - { cat: "${whole.dump_dir}/shop/_external_tables_info", rows: ["a1,aGRmczovL3NvdXJjZTo4MDIwL2RhdGEvYTE="] }
  - { sql: "REPL LOAD first_copy FROM '${whole.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/first')", on: replica }
  - { sql: SHOW TABLES IN first_copy, on: replica, rows: [a1] }
  - { sql: REPL DUMP shop.'a.*'.'a2', save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop.'a.*'.'a2' FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { cat: "${dump.dump_dir}/_external_tables_info", rows: ["a1,aGRmczovL3NvdXJjZTo4MDIwL2RhdGEvYTE="] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a1] }
  - { sql: "REPL DUMP shop.'a2|b1' REPLACE shop.'a.*'.'a2' FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [a2, b1] }
  - { sql: SHOW TABLES, on: replica, rows: [a2, b1] }
  - { sql: SELECT * FROM b1, on: replica, rows: [3] }
