name: Tables that are dropped during a bootstrap dump are gone after the next load
covers:
  - TestReplicationScenarios.testBootstrapWithConcurrentDropTable
  - TestReplicationScenarios.testBootstrapWithDropPartitionedTable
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
      CREATE TABLE a (id INT) PARTITIONED BY (p INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT);
      INSERT INTO a VALUES (1, 1);
      INSERT INTO b VALUES (2, 1);
      INSERT INTO c VALUES (3);
  - { sql: REPL DUMP shop, as: job, hold: { at: dump.table, table: b } }
  - sql: |
      DROP TABLE a;
      DROP TABLE b;
  - { continue: job, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a, c] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [c] }
