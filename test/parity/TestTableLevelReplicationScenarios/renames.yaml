name: A rename into the policy bootstraps, one out of it drops, and one within it is replayed
covers:
  - TestTableLevelReplicationScenarios.testRenameTableScenariosBasic
  - TestTableLevelReplicationScenarios.testRenameTableScenariosWithDmlOperations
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
      CREATE TABLE in2 (id INT);
      CREATE TABLE in3 (id INT) PARTITIONED BY (p INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE out1 (id INT);
      INSERT INTO in1 VALUES (1);
      INSERT INTO in3 VALUES (3, 1);
      INSERT INTO out1 VALUES (4);
  - { sql: REPL DUMP shop.'in.*', save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      ALTER TABLE in1 RENAME TO in4;
      ALTER TABLE in2 RENAME TO out2;
      ALTER TABLE out1 RENAME TO in5;
  - { sql: "REPL DUMP shop.'in.*' FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [in5] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [in3, in4, in5] }
  - { sql: SELECT id FROM in4 UNION ALL SELECT id FROM in5, on: replica, rows: [1, 4] }
  - sql: |
      ALTER TABLE in3 RENAME TO out3;
      INSERT INTO out3 VALUES (5, 2);
      ALTER TABLE out3 RENAME TO in3;
      INSERT INTO in3 VALUES (6, 1);
      INSERT INTO out2 VALUES (7);
      ALTER TABLE out2 RENAME TO in6;
      ALTER TABLE in6 RENAME TO in7;
      INSERT INTO in7 VALUES (8);
      ALTER TABLE in5 RENAME TO out5;
      CREATE TABLE in5 (id INT);
      INSERT INTO in5 VALUES (9);
  - { sql: "REPL DUMP shop.'in.*' FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [in3, in4, in5, in7] }
  - { sql: SELECT * FROM in3, on: replica, rows: [[3, 1], [5, 2], [6, 1]] }
  - { sql: SELECT * FROM in7, on: replica, rows: [7, 8] }
  - { sql: SELECT * FROM in5, on: replica, rows: [9] }
