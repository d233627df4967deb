name: REPLACE bootstraps what is newly in and drops what is newly out, through renames and writes
covers:
  - TestTableLevelReplicationScenarios.testBasicReplaceReplPolicy
  - TestTableLevelReplicationScenarios.testRenameTableScenariosWithReplacePolicyDMLOperattion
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
      CREATE TABLE a2 (id INT) PARTITIONED BY (p INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE a3 (id INT);
      CREATE TABLE b1 (id INT);
      CREATE TABLE b2 (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE c1 (id INT);
      INSERT INTO a1 VALUES (1);
      INSERT INTO a2 VALUES (2, 1);
      INSERT INTO b1 VALUES (3);
      INSERT INTO b2 VALUES (4);
      INSERT INTO c1 VALUES (5);
  - { sql: REPL DUMP shop.'a.*', save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      INSERT INTO a2 VALUES (6, 2);
      ALTER TABLE a1 RENAME TO b3;
      INSERT INTO b3 VALUES (7);
      ALTER TABLE c1 RENAME TO a4;
      DROP TABLE b1;
      CREATE TABLE b1 (id INT);
      INSERT INTO b1 VALUES (8);
      INSERT INTO b2 VALUES (9);
  - { sql: "REPL DUMP shop.'a2|b.*' REPLACE shop.'a.*' FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [b1, b2, b3] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a2, b1, b2, b3] }
  - { sql: SELECT id FROM a2 UNION ALL SELECT id FROM b1 UNION ALL SELECT id FROM b2 UNION ALL SELECT id FROM b3, on: replica, rows: [1, 2, 4, 6, 7, 8, 9] }
  - sql: |
      ALTER TABLE b2 RENAME TO tmp;
      INSERT INTO tmp VALUES (10);
      ALTER TABLE b3 RENAME TO b2;
      ALTER TABLE tmp RENAME TO b3;
      INSERT INTO b2 VALUES (11);
      DROP TABLE a2;
      ALTER TABLE a4 RENAME TO a2;
  - { sql: "REPL DUMP shop REPLACE shop.'a2|b.*' FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { diff: shop, into: copy, rows: [] }
  - { sql: INSERT INTO b3 VALUES (12) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM b3, on: replica, rows: [4, 9, 10, 12] }
