name: An ACID bootstrap inside an incremental aborts what stays open
covers: [TestReplicationScenariosAcidTablesBootstrap.testAcidTablesBootstrapDuringIncrementalWithOpenTxnsTimeout]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2);
  - { sql: INSERT INTO a VALUES (8), as: one, hold: txn.commit }
  - { sql: "INSERT INTO b VALUES (9, 1)", as: two, hold: txn.commit }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true', 'hive.repl.bootstrap.dump.open.txn.timeout'='1s')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: SELECT COUNT(*) FROM TXNS WHERE TXN_STATE = 'a', rows: [2] }
  - { metastore: "SELECT T2W_TABLE, T2W_WRITEID FROM TXN_TO_WRITE_ID JOIN TXNS ON TXN_ID = T2W_TXNID WHERE TXN_STATE = 'a'", on: replica, rows: [[a, 2], [b, 2]] }
  - { metastore: "SELECT CQ_TABLE, CQ_PARTITION FROM COMPACTION_QUEUE", on: replica, rows: [[a, null], [b, p=1], [b, p=2]] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 1], [2, 2]] }
  - { continue: one, error: true }
  - { continue: two, error: true }
