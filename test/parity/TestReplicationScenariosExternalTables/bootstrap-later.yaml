name: An incremental bootstraps the external tables that have survived
covers: [TestReplicationScenariosExternalTables.bootstrapExternalTablesDuringIncrementalPhase]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE a (id INT);
      CREATE EXTERNAL TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      DROP TABLE a;
      CREATE EXTERNAL TABLE c (id INT);
      INSERT INTO c VALUES (3);
      CREATE TABLE m (id INT);
      INSERT INTO m VALUES (4);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [b, c] }
  - { metastore: "SELECT TBL_NAME FROM TBLS JOIN TABLE_PARAMS USING (TBL_ID) WHERE PARAM_KEY = 'hive.repl.ckpt.key' AND PARAM_VALUE = '${dump.dump_dir}'", on: replica, rows: [b, c] }
  - { metastore: SELECT PARAM_VALUE FROM PARTITION_PARAMS WHERE PARAM_KEY = 'hive.repl.ckpt.key', on: replica, rows: ["${dump.dump_dir}"] }
  - { diff: shop, into: copy, rows: [] }
