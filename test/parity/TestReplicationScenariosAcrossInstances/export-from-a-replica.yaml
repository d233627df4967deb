name: A replica's checkpoints do not travel through EXPORT and IMPORT
covers:
  - TestReplicationScenariosAcrossInstances.testIfCkptPropIgnoredByExport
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
      INSERT INTO a VALUES (1, 7);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: EXPORT TABLE a TO '/out/a', on: replica }
  - { sql: CREATE DATABASE spare; IMPORT TABLE spare.a FROM '/out/a', on: replica }
  - { sql: SELECT * FROM spare.a, on: replica, rows: [[1, 7]] }
  - note: "The replica's table and partition keep theirs, and the imported ones have none."
  - { metastore: "SELECT NAME FROM (SELECT TBL_ID, PARAM_KEY FROM TABLE_PARAMS UNION ALL SELECT TBL_ID, PARAM_KEY FROM PARTITION_PARAMS JOIN PARTITIONS USING (PART_ID)) JOIN TBLS USING (TBL_ID) JOIN DBS USING (DB_ID) WHERE PARAM_KEY = 'hive.repl.ckpt.key'", on: replica, rows: [copy, copy] }
