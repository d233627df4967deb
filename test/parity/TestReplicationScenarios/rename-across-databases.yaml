name: A table cannot move between two replicated databases
covers:
  - TestReplicationScenarios.testRenameTableAcrossDatabases
  - TestReplicationScenarios.testRenamePartitionedTableAcrossDatabases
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
      CREATE DATABASE depot WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL DUMP depot, save: other }
  - { sql: "REPL LOAD depot_copy FROM '${other.dump_dir}'", on: replica }
  - { sql: ALTER TABLE shop.a RENAME TO depot.a, error: source of replication }
  - { sql: ALTER TABLE shop.b RENAME TO depot.b, error: source of replication }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP depot FROM ${other.last_repl_id}", save: other }
  - { sql: "REPL LOAD depot_copy FROM '${other.dump_dir}'", on: replica }
  - { sql: SHOW TABLES IN depot_copy, on: replica, rows: [] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 1]] }
