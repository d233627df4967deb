name: Loading old dumps again changes nothing and brings nothing back
covers:
  - TestReplicationScenarios.testIncrementalRepeatEventOnExistingObject
  - TestReplicationScenarios.testIncrementalRepeatEventOnMissingObject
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
  - sql: |
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE gone (id INT);
      CREATE TABLE moved (id INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2), (3, 3);
      INSERT INTO gone VALUES (1);
      INSERT INTO moved VALUES (1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: one }
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica }
  - sql: |
      TRUNCATE TABLE a;
      INSERT INTO a VALUES (2);
      ALTER TABLE b DROP PARTITION (p=1);
      ALTER TABLE b PARTITION (p=2) RENAME TO PARTITION (p=4);
      DROP TABLE gone;
      ALTER TABLE moved RENAME TO here;
  - { sql: "REPL DUMP shop FROM ${one.last_repl_id}", save: two }
  - { sql: "REPL LOAD copy FROM '${two.dump_dir}'", on: replica }
  - { sql: INSERT INTO a VALUES (3) }
  - { sql: "REPL DUMP shop FROM ${two.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica }
  - { sql: "REPL LOAD copy FROM '${two.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a, b, here] }
  - { sql: SELECT * FROM a, on: replica, rows: [2, 3] }
  - { sql: SHOW PARTITIONS b, on: replica, rows: [p=3, p=4] }
