name: ACID tables that earlier dumps left out are bootstrapped, checkpointed and then followed
covers:
  - TestReplicationScenariosAcidTablesBootstrap.testAcidTablesBootstrapDuringIncremental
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
      CREATE TABLE a (id INT) PARTITIONED BY (p INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE m (id INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
      CREATE TABLE plain (id INT);
      INSERT INTO a VALUES (1, 1), (2, 1);
      INSERT INTO m VALUES (3);
  - { sql: "REPL DUMP shop WITH ('hive.in.repl.test'='true', 'hive.repl.dump.include.acid.tables'='false')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - sql: |
      DELETE FROM a WHERE id = 1;
      INSERT INTO plain VALUES (4);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.in.repl.test'='true', 'hive.repl.dump.include.acid.tables'='false')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [plain] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [a, m] }
  - { metastore: "SELECT TBL_NAME FROM TBLS JOIN TABLE_PARAMS USING (TBL_ID) WHERE PARAM_KEY = 'hive.repl.ckpt.key' AND PARAM_VALUE = '${dump.dump_dir}'", on: replica, rows: [a, m] }
  - { metastore: SELECT PARAM_VALUE FROM PARTITION_PARAMS WHERE PARAM_KEY = 'hive.repl.ckpt.key', on: replica, rows: ["${dump.dump_dir}"] }
  - { sql: SELECT id FROM a UNION ALL SELECT id FROM m UNION ALL SELECT id FROM plain, on: replica, rows: [2, 3, 4] }
  - sql: |
      UPDATE a SET id = 5;
      INSERT INTO m VALUES (6);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT id FROM a UNION ALL SELECT id FROM m, on: replica, rows: [3, 5, 6] }
