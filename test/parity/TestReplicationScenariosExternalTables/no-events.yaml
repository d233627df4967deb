name: Dumps without events move the status, and can bootstrap external tables
covers:
  - TestReplicationScenariosExternalTables.testIncrementalDumpEmptyDumpDirectory
  - TestReplicationScenariosExternalTables.testExtTableBootstrapDuringIncrementalWithoutAnyEvents
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - note: "Without a transaction manager, a dump logs no transaction of its own."
  - sql: |
      CREATE EXTERNAL TABLE a (id INT) LOCATION '/data/a';
      INSERT INTO a VALUES (1);
      SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager;
      SET hive.support.concurrency=false;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: CREATE DATABASE other }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: latest }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}", rows: [_dumpmetadata, _external_tables_info] }
  - { sql: REPL STATUS copy, on: replica, rows: ["${latest}"] }
