name: The dump after a failed statement loads, twice
covers: [TestReplicationScenariosAcidTables.testAbortTxnEvent]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: INSERT INTO a VALUES (1), fault: { at: txn.commit, kind: error }, error: true }
  - { sql: SELECT * FROM nowhere, error: 10001 }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [] }
  - { metastore: SELECT COUNT(*) FROM REPL_TXN_MAP, on: replica, rows: [0] }
