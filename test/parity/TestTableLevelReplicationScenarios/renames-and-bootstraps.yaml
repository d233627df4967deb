name: Renames combine with both bootstraps and with a narrower, then a wider policy
covers:
  - TestTableLevelReplicationScenarios.testRenameTableScenariosExternalTable
  - TestTableLevelReplicationScenarios.testRenameTableScenariosUpgrade
  - TestTableLevelReplicationScenarios.testRenameTableScenariosWithReplaceExternalTable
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
      CREATE TABLE in1 (id INT);
      CREATE TABLE out1 (id INT);
      CREATE EXTERNAL TABLE in2 (id INT);
      CREATE EXTERNAL TABLE out2 (id INT);
      CREATE EXTERNAL TABLE out4 (id INT);
      CREATE TABLE in3 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE out3 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO out1 VALUES (1);
      INSERT INTO out2 VALUES (2);
      INSERT INTO out3 VALUES (3);
      INSERT INTO in2 VALUES (4);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      ALTER TABLE in1 RENAME TO out5;
      ALTER TABLE out1 RENAME TO in5;
      ALTER TABLE in2 RENAME TO out6;
      ALTER TABLE out2 RENAME TO in6;
      ALTER TABLE in3 RENAME TO out7;
      ALTER TABLE out3 RENAME TO in7;
  - { sql: "REPL DUMP shop.'in.*' REPLACE shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true', 'hive.repl.bootstrap.acid.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [in5, in6, in7] }
  - { sql: SELECT id FROM in5 UNION ALL SELECT id FROM in6 UNION ALL SELECT id FROM in7, on: replica, rows: [1, 2, 3] }
  - sql: |
      ALTER TABLE in6 RENAME TO out8;
      ALTER TABLE out6 RENAME TO in8;
  - { sql: "REPL DUMP shop.'in.*' FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [in5, in7, in8] }
  - { sql: SELECT * FROM in8, on: replica, rows: [4] }
  - sql: |
      ALTER TABLE in8 RENAME TO new1;
      ALTER TABLE out8 RENAME TO new2;
      ALTER TABLE out4 RENAME TO in9;
      ALTER TABLE in9 RENAME TO out9;
  - { sql: "REPL DUMP shop.'in.*|new1' REPLACE shop.'in.*' FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [in5, in7, new1] }
  - { sql: "REPL DUMP shop REPLACE shop.'in.*|new1' FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { diff: shop, into: copy, rows: [] }
