name: A dump needs repl.source.for, unless it is metadata-only
covers: [TestReplicationScenarios.testDumpNonReplDatabase]
clusters:
  source: &plain
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: *plain
steps:
  - { sql: CREATE DATABASE shop }
  - { sql: REPL DUMP shop, error: 20020 }
  - { sql: REPL DUMP shop FROM 1, error: 20020 }
  - { sql: REPL DUMP shop WITH ('hive.repl.dump.metadata.only'='true'), save: dump }
  - { sql: ALTER DATABASE shop SET DBPROPERTIES ('Repl.Source.FOR'='dr') }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
