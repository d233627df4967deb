name: Owners of converted tables replicate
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
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "SELECT TBL_NAME, OWNER FROM TBLS", on: replica, rows: [[a, ann]] }
  - sql: |
      ALTER TABLE a SET OWNER ROLE clerks;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      ALTER TABLE b SET OWNER USER cy;
      INSERT INTO b VALUES (1, 1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "SELECT TBL_NAME, OWNER FROM TBLS", on: replica, rows: [[a, clerks], [b, cy]] }
