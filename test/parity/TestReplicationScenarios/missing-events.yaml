name: A gap in the log fails an incremental dump
covers: [TestReplicationScenarios.testIncrementalReplWithEventsMissing]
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
  - { sql: CREATE TABLE a (id INT) }
  - { advance: 27h }
  - { sql: INSERT INTO a VALUES (1) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", error: 20016 }
