name: Events load in numeric order when their ids gain a digit
covers: [TestReplicationScenarios.testIncrementalLoadWithVariableLengthEventId]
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
  - { repeat: 40, steps: [{ sql: "TRUNCATE TABLE a; INSERT INTO a VALUES (${i})" }] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}", contains: [99, 100] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [40] }
