name: Renames and properties of tables and partitions replicate
covers: [TestReplicationScenarios.testTableAlters]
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
      INSERT INTO b VALUES (2, 1);
      INSERT INTO c VALUES (3, 1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      ALTER TABLE a RENAME TO a2;
      ALTER TABLE c RENAME TO c2;
      ALTER TABLE b PARTITION (p=1) RENAME TO PARTITION (p=9);
      ALTER TABLE b SET TBLPROPERTIES ('team'='ops');
      ALTER TABLE b PARTITION (p=9) SET SERDEPROPERTIES ('tier'='cold');
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a2, b, c2] }
  - { sql: SELECT * FROM a2, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 9]] }
  - { sql: SELECT * FROM c2, on: replica, rows: [[3, 1]] }
  - { sql: SHOW TBLPROPERTIES b, on: replica, contains: [[team, ops]] }
  - { metastore: SELECT PARAM_VALUE FROM SERDE_PARAMS WHERE PARAM_KEY = 'tier', on: replica, rows: [cold] }
