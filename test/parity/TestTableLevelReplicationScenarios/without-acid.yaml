name: With ACID tables switched off, REPLACE bootstraps only the plain table that it adds
covers:
  - TestTableLevelReplicationScenarios.testReplacePolicyWhenAcidTablesDisabledForRepl
  - TestTableLevelReplicationScenarios.testBootstrapAcidTablesIncrementalPhaseWithIncludeAndExcludeList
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
      CREATE TABLE a1 AS SELECT 1 AS id;
      CREATE TABLE b1 AS SELECT 2 AS id;
      CREATE TABLE c1 AS SELECT 3 AS id;
      CREATE TABLE a2 STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT 4 AS id;
      CREATE TABLE b2 STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT 5 AS id;
      CREATE TABLE b3 STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT 6 AS id;
      CREATE TABLE c2 STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT 7 AS id;
  - { sql: "REPL DUMP shop.'a.' WITH ('hive.in.repl.test'='true', 'hive.repl.dump.include.acid.tables'='false')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy; SHOW TABLES, on: replica, rows: [a1] }
  - { sql: INSERT INTO a2 VALUES (8) }
  - { sql: "REPL DUMP shop.'[ab].'.'b3' REPLACE shop.'a.' FROM ${dump.last_repl_id} WITH ('hive.in.repl.test'='true', 'hive.repl.dump.include.acid.tables'='false')", save: dump }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [b1] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a1, b1] }
  - { sql: SELECT * FROM b1, on: replica, rows: [2] }
  - { metastore: SELECT COUNT(*) FROM NEXT_WRITE_ID, on: replica, rows: [0] }
  - note: "Switched on again, the ACID tables inside both patterns are bootstrapped."
  - { sql: "REPL DUMP shop.'[ab].'.'b3' FROM ${dump.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')", save: dump }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [a2, b2] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT id FROM a2 UNION ALL SELECT id FROM b2, on: replica, rows: [4, 5, 8] }
