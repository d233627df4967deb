name: LIMIT steps through inserts and a truncate that have all happened
covers:
  - TestReplicationScenarios.testDumpLimit
  - TestReplicationScenarios.testTruncateWithCM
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
      CREATE TABLE a (id INT);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: start }
  - { sql: INSERT INTO a VALUES (1) }
  - { metastore: "SELECT MAX(EVENT_ID) - ${start} AS events FROM NOTIFICATION_LOG", save: insert }
  - sql: |
      INSERT INTO a VALUES (2);
      INSERT INTO a VALUES (3);
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: full }
  - { sql: TRUNCATE TABLE a }
  - { metastore: "SELECT MAX(EVENT_ID) - ${full} AS events FROM NOTIFICATION_LOG", save: truncate }
  - { sql: INSERT INTO a VALUES (4) }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: end }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} TO ${start}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} LIMIT ${insert}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} TO ${end} LIMIT ${insert}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} LIMIT ${insert}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2, 3] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} LIMIT ${truncate}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} LIMIT ${insert}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [4] }
