name: Owners of converted tables replicate
covers:
  [
    TestReplicationWithTableMigrationEx.testOnwerPropagation,
    TestReplicationWithTableMigrationEx.testOnwerPropagationInc,
  ]
clusters:
  source:
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) STORED AS ORC;
      ALTER TABLE a SET OWNER USER ann;
      CREATE VIEW v AS SELECT * FROM a;
      ALTER TABLE v SET OWNER USER bo;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "SELECT TBL_NAME, OWNER FROM TBLS", on: replica, rows: [[a, ann], [v, bo]] }
  - sql: |
      ALTER TABLE a SET OWNER ROLE clerks;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      ALTER TABLE b SET OWNER USER cy;
      CREATE VIEW w AS SELECT * FROM b;
      ALTER TABLE w SET OWNER USER di;
      INSERT INTO b VALUES (1, 1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "SELECT TBL_NAME, OWNER FROM TBLS", on: replica, rows: [[a, clerks], [b, cy], [v, bo], [w, di]] }
