name: Two files with the same content both load from the CM root
covers: [TestReplicationScenarios.testCMConflict]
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
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop, save: boot }
  - { sql: TRUNCATE TABLE a }
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 1] }
