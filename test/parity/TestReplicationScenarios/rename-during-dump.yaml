name: Renames fail during a bootstrap dump, and work after it
covers: [TestReplicationScenarios.testBootstrapWithConcurrentRename]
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
      INSERT INTO a VALUES (1, 1);
  - { sql: REPL DUMP shop, as: job, hold: dump.table }
  - { sql: ALTER TABLE a PARTITION (p=1) RENAME TO PARTITION (p=2), error: "Rename Partition: Not allowed as bootstrap dump in progress" }
  - { sql: ALTER TABLE a RENAME TO b, error: "Rename Table: Not allowed as bootstrap dump in progress" }
  - { continue: job, save: dump }
  - sql: |
      ALTER TABLE a PARTITION (p=1) RENAME TO PARTITION (p=2);
      ALTER TABLE a RENAME TO b;
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 2]] }
