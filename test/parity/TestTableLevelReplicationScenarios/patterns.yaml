name: Patterns match whole names in any letter case, and exclusion wins
covers:
  - TestTableLevelReplicationScenarios.testBasicBootstrapWithIncludeList
  - TestTableLevelReplicationScenarios.testBasicBootstrapWithIncludeAndExcludeList
  - TestTableLevelReplicationScenarios.testBasicIncrementalWithIncludeList
  - TestTableLevelReplicationScenarios.testBasicIncrementalWithIncludeAndExcludeList
  - TestTableLevelReplicationScenarios.testCaseInSensitiveNatureOfReplPolicy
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
      CREATE TABLE a2 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE a3 (id INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
      CREATE TABLE a11 (id INT);
      CREATE TABLE ba1 (id INT);
      INSERT INTO a1 VALUES (1);
      INSERT INTO a2 VALUES (2);
      INSERT INTO a3 VALUES (3);
  - { sql: "REPL DUMP SHOP.'A[0-9]+'.'a[1-1]{2}|A5'", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a1, a2, a3] }
  - { sql: "REPL DUMP shop.'a[0-9]'", save: wide }
  - { sql: "REPL LOAD wide FROM '${wide.dump_dir}'", on: replica }
  - { sql: SHOW TABLES IN wide, on: replica, rows: [a1, a2, a3] }
  - sql: |
      CREATE TABLE a4 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE a5 (id INT);
      CREATE TABLE a55 (id INT);
      CREATE TABLE a4b (id INT);
      INSERT INTO a4 VALUES (4);
      INSERT INTO a5 VALUES (5);
      INSERT INTO ba1 VALUES (6);
  - { sql: "REPL DUMP SHOP.'A[0-9]+'.'a[1-1]{2}|A5' FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a1, a2, a3, a4, a55] }
  - { sql: SELECT id FROM a1 UNION ALL SELECT id FROM a2 UNION ALL SELECT id FROM a3 UNION ALL SELECT id FROM a4, on: replica, rows: [1, 2, 3, 4] }
  - { sql: "REPL DUMP shop.'a[0-9]' FROM ${wide.last_repl_id}", save: wide }
  - { sql: "REPL LOAD wide FROM '${wide.dump_dir}'", on: replica }
  - { sql: SHOW TABLES IN wide, on: replica, rows: [a1, a2, a3, a4, a5] }
