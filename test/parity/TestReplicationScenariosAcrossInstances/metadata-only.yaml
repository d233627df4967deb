name: Metadata-only dumps carry definitions and no rows, from any database
covers:
  - TestReplicationScenariosAcrossInstances.testMetadataBootstrapDump
  - TestReplicationScenariosAcrossInstances.testIncrementalMetadataReplication
  - TestReplicationScenariosAcrossInstances.testNonReplDBMetadataReplication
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
      CREATE DATABASE shop;
      USE shop;
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1);
      INSERT INTO c VALUES (1);
  - { sql: REPL DUMP shop WITH ('hive.repl.dump.metadata.only'='true'), save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a, b, c] }
  - { sql: SELECT id FROM a UNION ALL SELECT id FROM b UNION ALL SELECT id FROM c, on: replica, rows: [] }
  - sql: |
      CREATE TABLE d (id INT);
      INSERT INTO d VALUES (1);
      INSERT INTO c VALUES (2);
      ALTER TABLE a RENAME TO a2;
      DROP TABLE b;
      ALTER TABLE c ADD COLUMNS (item STRING);
      ALTER TABLE d CHANGE id n BIGINT;
      ALTER TABLE d SET TBLPROPERTIES ('team'='ops');
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.dump.metadata.only'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a2, c, d] }
  - { sql: SHOW COLUMNS IN c, on: replica, rows: [id, item] }
  - { sql: SHOW TBLPROPERTIES d, on: replica, contains: [[team, ops]] }
  - { sql: SELECT n FROM d UNION ALL SELECT id FROM c, on: replica, rows: [] }
