name: A finished bootstrap refuses every other, and itself
covers: [TestReplicationScenariosAcrossInstances.testIfBootstrapReplLoadFailWhenRetryAfterBootstrapComplete]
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
  - { sql: REPL DUMP shop, save: first }
  - { sql: "REPL LOAD copy FROM '${first.dump_dir}'", on: replica }
  - { sql: "REPL LOAD copy FROM '${first.dump_dir}'", on: replica, error: already done }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, error: already done }
  - { sql: USE copy, on: replica }
  - { sql: DROP TABLE a, on: replica }
  - { sql: "REPL LOAD copy FROM '${first.dump_dir}'", on: replica, error: already done }
