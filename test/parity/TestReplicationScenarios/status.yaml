name: Each DDL moves the stamps of the database and of its table
covers: [TestReplicationScenarios.testStatus]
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
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: CREATE TABLE a (id INT) PARTITIONED BY (p INT) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: [{ last_repl_id: { gt: "${before}" } }] }
  - { metastore: "SELECT PARAM_VALUE + 0 > ${before} FROM TABLE_PARAMS WHERE PARAM_KEY = 'repl.last.id'", on: replica, rows: [1] }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: ALTER TABLE a ADD PARTITION (p=1) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: [{ last_repl_id: { gt: "${before}" } }] }
  - { metastore: "SELECT PARAM_VALUE + 0 > ${before} FROM TABLE_PARAMS WHERE PARAM_KEY = 'repl.last.id'", on: replica, rows: [1] }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: ALTER TABLE a SET TBLPROPERTIES ('team'='ops') }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: [{ last_repl_id: { gt: "${before}" } }] }
  - { metastore: "SELECT PARAM_VALUE + 0 > ${before} FROM TABLE_PARAMS WHERE PARAM_KEY = 'repl.last.id'", on: replica, rows: [1] }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: ALTER TABLE a RENAME TO b }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: [{ last_repl_id: { gt: "${before}" } }] }
  - { metastore: "SELECT PARAM_VALUE + 0 > ${before} FROM TABLE_PARAMS WHERE PARAM_KEY = 'repl.last.id'", on: replica, rows: [1] }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: ALTER TABLE b PARTITION (p=1) RENAME TO PARTITION (p=2) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: [{ last_repl_id: { gt: "${before}" } }] }
  - { metastore: "SELECT PARAM_VALUE + 0 > ${before} FROM TABLE_PARAMS WHERE PARAM_KEY = 'repl.last.id'", on: replica, rows: [1] }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: ALTER TABLE b DROP PARTITION (p=2) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: [{ last_repl_id: { gt: "${before}" } }] }
  - { metastore: "SELECT PARAM_VALUE + 0 > ${before} FROM TABLE_PARAMS WHERE PARAM_KEY = 'repl.last.id'", on: replica, rows: [1] }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: DROP TABLE b }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: [{ last_repl_id: { gt: "${before}" } }] }
