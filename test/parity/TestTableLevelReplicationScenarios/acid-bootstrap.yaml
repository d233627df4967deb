name: An ACID bootstrap honours both patterns, and a REPLACE
covers:
  - TestTableLevelReplicationScenarios.testBootstrapAcidTablesIncrementalPhaseWithIncludeAndExcludeList
  - TestTableLevelReplicationScenarios.testReplacePolicyOnBootstrapAcidTablesIncrementalPhase
  - TestTableLevelReplicationScenarios.testRenameTableScenariosAcidTable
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
      CREATE TABLE a1 (id INT);
      CREATE TABLE b1 (id INT);
      CREATE TABLE c1 (id INT);
      INSERT INTO b1 VALUES (1);
      INSERT INTO c1 VALUES (5);
  - { sql: REPL DUMP shop.'a.*'.'a3', save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a2 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE a3 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE b2 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE c2 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO a2 VALUES (2);
      INSERT INTO b2 VALUES (3);
      INSERT INTO c2 VALUES (4);
      ALTER TABLE c2 RENAME TO a4;
      ALTER TABLE c1 RENAME TO a5;
  - { sql: "REPL DUMP shop.'a.*'.'a3' FROM ${dump.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [a2, a4, a5] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a1, a2, a4, a5] }
  - { sql: SELECT id FROM a4 UNION ALL SELECT id FROM a5, on: replica, rows: [4, 5] }
  - { sql: "REPL DUMP shop.'a[12]|b.*' REPLACE shop.'a.*'.'a3' FROM ${dump.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [a2, b1, b2] }
  - { sql: SHOW TABLES, on: replica, rows: [a1, a2, b1, b2] }
  - { sql: SELECT id FROM a2 UNION ALL SELECT id FROM b1 UNION ALL SELECT id FROM b2, on: replica, rows: [1, 2, 3] }
