name: A failed external bootstrap gives way to a newer dump only if the load names it
covers: [TestReplicationScenariosExternalTables.retryBootstrapExternalTablesFromDifferentDump]
clusters:
  source: { version: hdp-3.1.5 }
  replica: { version: hdp-3.1.5 }
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE a (id INT);
      CREATE EXTERNAL TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2);
  - { sql: REPL DUMP shop, save: boot }
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${boot.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')", save: failed }
  - { sql: "REPL LOAD copy FROM '${failed.dump_dir}'", on: replica, fault: { at: load.partition, nth: 2, kind: error }, error: true }
  - sql: |
      DROP TABLE a;
      INSERT INTO b VALUES (3, 3);
  - { sql: "REPL DUMP shop FROM ${boot.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.clean.tables.from.bootstrap'='${boot.dump_dir}')", on: replica, error: clean tables from is invalid }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.clean.tables.from.bootstrap'='${failed.dump_dir}')", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [b] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [2, 2], [3, 3]] }
