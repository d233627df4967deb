name: ACID tables that an HDP 2.6.5 source left out are bootstrapped by an incremental, without later writes
covers:
  - TestReplicationScenariosAcidTablesBootstrap.testAcidTablesBootstrapDuringIncremental
  - TestReplicationScenariosAcidTablesBootstrap.testBootstrapAcidTablesDuringIncrementalWithConcurrentWrites
clusters:
  source: { version: hdp-2.6.5 }
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [] }
  - { upgrade: source, to: hdp-3.1 }
  - sql: |
      USE shop;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO b VALUES (1, 1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')", as: job, hold: dump.table }
  - sql: |
      INSERT INTO a VALUES (2);
      INSERT INTO b VALUES (2, 2);
  - { continue: job, save: dump }
  - { ls: "${dump.dump_dir}/_bootstrap/shop", rows: [a, b] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: SELECT PARAM_VALUE FROM TABLE_PARAMS WHERE PARAM_KEY = 'hive.repl.ckpt.key', on: replica, rows: ["${dump.dump_dir}", "${dump.dump_dir}"] }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1]] }
  - { sql: DELETE FROM a WHERE id = 1 }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [2] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [2, 2]] }
