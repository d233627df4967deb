name: Imported and written transactional tables replicate incrementally
covers:
  - TestReplicationScenariosIncrementalLoadAcidTables.testAcidTableIncrementalReplication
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
  - sql: |
      UPDATE a2 SET n = 0 WHERE id = 1;
      DELETE FROM a2 WHERE id = 2;
      MERGE INTO a2 USING c ON a2.id = c.n WHEN MATCHED THEN UPDATE SET n = 8 WHEN NOT MATCHED AND c.n = 9 THEN INSERT VALUES (9, 9, 3);
      SET hive.in.test=true;
      START TRANSACTION;
      INSERT INTO m VALUES (10);
      UPDATE c SET item = 'jam' WHERE n = 7;
      DELETE FROM c WHERE n < 7;
      INSERT INTO m VALUES (11);
      COMMIT;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a2, on: replica, rows: [[1, 0, 1], [3, 8, 2], [9, 9, 3]] }
  - { sql: SELECT * FROM m, on: replica, rows: [10, 11] }
  - { sql: SELECT * FROM c, on: replica, rows: [[7, jam], [9, tea]] }
  - { diff: shop, into: copy, rows: [] }
