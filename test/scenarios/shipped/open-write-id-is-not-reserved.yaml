name: A shipped build reserves no write id that was open in a bootstrap's snapshot
clusters: { source: {}, replica: { version: hdp-3.1.5 }, documented: {} }
steps:
  - sql: CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE d.t (id INT)
  - { sql: SET hive.in.tez.test=true; START TRANSACTION, connection: older }
  - { sql: REPL DUMP d, as: dump }
  - sql: INSERT INTO d.t VALUES (1)
  - { sql: INSERT INTO d.t VALUES (2); COMMIT, connection: older }
  - { continue: dump, save: boot }
  - { sql: "REPL LOAD d FROM '${boot.dump_dir}'", on: replica }
  - { sql: "REPL LOAD d FROM '${boot.dump_dir}'", on: documented }
  - { metastore: SELECT T2W_WRITEID FROM TXN_TO_WRITE_ID WHERE T2W_TXNID = -1, on: replica, rows: [] }
  - { metastore: SELECT T2W_WRITEID FROM TXN_TO_WRITE_ID WHERE T2W_TXNID = -1, on: documented, rows: [1] }
