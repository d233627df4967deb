name: Truncates of tables and partitions replicate, and later inserts arrive
covers:
  - TestReplicationScenarios.testTruncateTable
  - TestReplicationScenarios.testTruncatePartitionedTable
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
      CREATE TABLE c (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2);
      INSERT INTO c VALUES (1, 1), (2, 2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      TRUNCATE TABLE a;
      TRUNCATE TABLE b PARTITION (p=1);
      TRUNCATE TABLE c;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [] }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 2]] }
  - { sql: SELECT * FROM c, on: replica, rows: [] }
  - { sql: INSERT INTO a VALUES (5) }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [5] }
