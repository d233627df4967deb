name: Imports and writes to plain tables replay onto converted ones
covers:
  - TestReplicationWithTableMigration.testIncrementalLoadMigrationManagedToAcidAllOp
clusters:
  source:
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: {}
steps:
  - { put: /in/one, text: "7\n" }
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE DATABASE depot;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - sql: |
      CREATE TABLE a (id INT, n INT) PARTITIONED BY (p INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
      CREATE TABLE m (id INT) STORED AS TEXTFILE;
      INSERT INTO a VALUES (1, 1, 1), (2, 2, 1), (3, 3, 2);
      LOAD DATA INPATH '/in/one' INTO TABLE m;
      INSERT INTO m SELECT id FROM a WHERE p = 2 UNION ALL SELECT 5;
      CREATE TABLE c STORED AS ORC AS SELECT * FROM m;
      EXPORT TABLE a TO '/out/a';
      EXPORT TABLE m TO '/out/m';
      IMPORT TABLE a2 FROM '/out/a';
      IMPORT TABLE m2 FROM '/out/m';
      IMPORT TABLE depot.a FROM '/out/a';
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a, a2, c, m, m2] }
  - { sql: SELECT * FROM a, on: replica, rows: [[1, 1, 1], [2, 2, 1], [3, 3, 2]] }
  - { sql: SELECT * FROM a2, on: replica, rows: [[1, 1, 1], [2, 2, 1], [3, 3, 2]] }
  - { sql: SELECT * FROM m, on: replica, rows: [3, 5, 7] }
  - { sql: SELECT * FROM m2, on: replica, rows: [3, 5, 7] }
  - { sql: SELECT * FROM c, on: replica, rows: [3, 5, 7] }
  - { metastore: "SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'", on: replica, rows: [[a, MANAGED_TABLE, default], [a2, MANAGED_TABLE, default], [c, MANAGED_TABLE, default], [m, MANAGED_TABLE, insert_only], [m2, MANAGED_TABLE, insert_only]] }
  - sql: |
      TRUNCATE TABLE a PARTITION (p=1);
      INSERT OVERWRITE TABLE a PARTITION (p=2) VALUES (4, 4);
      TRUNCATE TABLE m;
      INSERT OVERWRITE TABLE m2 VALUES (6);
      ALTER TABLE c ADD COLUMNS (item STRING);
      ALTER TABLE c CHANGE id n BIGINT;
      INSERT INTO c VALUES (9, 'tea');
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[4, 4, 2]] }
  - { sql: SELECT * FROM m, on: replica, rows: [] }
  - { sql: SELECT * FROM m2, on: replica, rows: [6] }
  - { sql: "SELECT n, item FROM c", on: replica, rows: [[3, null], [5, null], [7, null], [9, tea]] }
  - { metastore: SELECT COUNT(*) FROM TABLE_PARAMS WHERE PARAM_KEY = 'transactional', rows: [0] }
  - { diff: shop, into: copy, rows: [] }
