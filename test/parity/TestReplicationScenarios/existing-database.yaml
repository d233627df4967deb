name: A bootstrap adopts only an empty database
covers: [TestReplicationScenarios.testBootstrapLoadOnExistingDb]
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
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop, save: boot }
  - { sql: "CREATE DATABASE copy; CREATE TABLE copy.own (id INT)", on: replica }
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica, error: is not empty }
  - { sql: REPL STATUS copy, on: replica, rows: [null] }
  - { sql: "DROP TABLE copy.own; CREATE VIEW copy.v AS SELECT 1 AS one", on: replica }
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica, error: is not empty }
  - { sql: REPL STATUS copy, on: replica, rows: [null] }
  - { sql: DROP VIEW copy.v, on: replica }
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
