name: Partitions that are dropped during a bootstrap dump bring no rows
covers: [TestReplicationScenarios.testBootstrapWithConcurrentDropPartition]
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
      INSERT INTO a VALUES (1, 1), (2, 2), (3, 3);
  - { sql: REPL DUMP shop, as: job, hold: dump.table }
  - { sql: ALTER TABLE a DROP PARTITION (p=1) }
  - { continue: job, hold: dump.files }
  - { sql: ALTER TABLE a DROP PARTITION (p=2) }
  - { continue: job, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[3, 3]] }
  - { sql: SHOW PARTITIONS a, on: replica, lacks: [p=1] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW PARTITIONS a, on: replica, rows: [p=3] }
