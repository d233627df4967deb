name: Tables and partitions that are made again within one dump hold only their new rows
covers:
  - TestReplicationScenariosAcrossInstances.testIncrementalReplWithEventsBatchHavingDropCreateTable
  - TestReplicationScenariosAcrossInstances.testIncrementalReplWithDropAndCreateTableDifferentPartitionTypeAndInsert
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
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT);
      CREATE TABLE d (id INT) PARTITIONED BY (p INT);
      CREATE TABLE e (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1);
      INSERT INTO c VALUES (1);
      INSERT INTO d VALUES (1, 1);
      INSERT INTO e VALUES (1, 1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      INSERT INTO a VALUES (2);
      DROP TABLE a;
      CREATE TABLE a (id INT);
      INSERT INTO a VALUES (3);
      ALTER TABLE b DROP PARTITION (p=1);
      INSERT INTO b VALUES (4, 1);
      DROP TABLE c;
      CREATE TABLE c (id INT) PARTITIONED BY (p INT);
      INSERT INTO c VALUES (5, 1);
      DROP TABLE d;
      CREATE TABLE d (id INT);
      INSERT INTO d VALUES (6);
      DROP TABLE e;
      CREATE TABLE e (id INT) PARTITIONED BY (s STRING);
      INSERT INTO e VALUES (7, 'x');
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [3] }
  - { sql: SELECT * FROM b, on: replica, rows: [[4, 1]] }
  - { sql: SELECT * FROM c, on: replica, rows: [[5, 1]] }
  - { sql: SELECT * FROM d, on: replica, rows: [6] }
  - { sql: SELECT * FROM e, on: replica, rows: [[7, x]] }
