name: An empty incremental moves the status, and dumps of an unknown database do not load
covers: [TestReplicationScenariosAcrossInstances.testIncrementalDumpEmptyDumpDirectory]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: CREATE DATABASE other }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { metastore: SELECT PARAM_VALUE + 0 AS id FROM DATABASE_PARAMS WHERE PARAM_KEY = 'repl.last.id', on: replica, save: before }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: [{ last_repl_id: { gt: "${before}" } }] }
  - { sql: REPL DUMP nowhere, save: dump }
  - { sql: "REPL LOAD nowhere FROM '${dump.dump_dir}'", on: replica, error: No data to load }
  - { sql: "REPL DUMP nowhere FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD nowhere FROM '${dump.dump_dir}'", on: replica, error: Database does not exist }
