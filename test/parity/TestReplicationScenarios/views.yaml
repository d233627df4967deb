name: Views are created, redefined, renamed and dropped
covers: [TestReplicationScenarios.testViewsReplication]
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
      CREATE TABLE a (id INT, item STRING);
      CREATE VIEW v AS SELECT id FROM a;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE VIEW w AS SELECT item FROM a;
      ALTER VIEW v RENAME TO u;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW VIEWS, on: replica, rows: [u, w] }
  - sql: |
      ALTER VIEW u AS SELECT id, item AS label FROM a;
      DROP VIEW w;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW VIEWS, on: replica, rows: [u] }
  - { sql: SHOW COLUMNS IN u, on: replica, rows: [id, label] }
