name: Every kind of write to a transactional table replicates incrementally
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { put: /in/one, text: "7\n" }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a (id INT, n INT) PARTITIONED BY (p INT);
      CREATE TABLE m (id INT) STORED AS TEXTFILE;
      INSERT INTO a VALUES (1, 1, 1), (2, 2, 1), (3, 3, 2);
      UPDATE a SET n = 0 WHERE id = 1;
      DELETE FROM a WHERE id = 2;
      LOAD DATA INPATH '/in/one' INTO TABLE m;
      INSERT INTO m SELECT id FROM a UNION ALL SELECT 5;
      CREATE TABLE c AS SELECT * FROM m;
      MERGE INTO a USING m ON a.id = m.id WHEN MATCHED AND a.id = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET n = 8 WHEN NOT MATCHED THEN INSERT VALUES (m.id, 0, 3);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[3, 8, 2], [5, 0, 3], [7, 0, 3]] }
  - { sql: SELECT * FROM c, on: replica, rows: [1, 3, 5, 7] }
  - sql: |
      TRUNCATE TABLE a PARTITION (p=3);
      INSERT OVERWRITE TABLE m VALUES (4);
      ALTER TABLE c ADD COLUMNS (item STRING);
      ALTER TABLE c CHANGE id n BIGINT;
      SET hive.in.test=true;
      START TRANSACTION;
      INSERT INTO c VALUES (9, 'tea');
      DELETE FROM c WHERE n < 7;
      INSERT INTO m VALUES (6);
      COMMIT;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[3, 8, 2]] }
  - { sql: SELECT * FROM m, on: replica, rows: [4, 6] }
  - { sql: SELECT * FROM c, on: replica, rows: [[7, null], [9, tea]] }
