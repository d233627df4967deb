name: A replica without a transaction manager refuses ACID work
covers: [TestReplicationScenariosAcidTables.testTxnEventNonAcid]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { sql: REPL DUMP shop, save: boot }
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a (id INT);
      INSERT INTO a VALUES (1);
  - { configure: { hive.txn.manager: org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager, hive.support.concurrency: false }, on: replica }
  - { sql: "REPL DUMP shop FROM ${boot.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, error: acid is not enabled }
  - { sql: REPL STATUS copy, on: replica, rows: ["${boot.last_repl_id}"] }
