name: EXPORT takes what a reader sees, and IMPORT commits it as one write
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) PARTITIONED BY (p INT);
      CREATE TABLE m (id INT) STORED AS TEXTFILE;
      INSERT INTO a VALUES (1, 1), (2, 1), (3, 2), (4, 3);
      DELETE FROM a WHERE id IN (2, 4);
      INSERT OVERWRITE TABLE m VALUES (1);
      INSERT INTO m VALUES (2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: "INSERT INTO a VALUES (8, 1)", as: slow_a, hold: txn.commit }
  - { sql: INSERT INTO m VALUES (9), as: slow_m, hold: txn.commit }
  - sql: |
      EXPORT TABLE a TO '/out/a';
      EXPORT TABLE m TO '/out/m';
  - { continue: slow_a }
  - { continue: slow_m }
  - { ls: /out/a, rows: [_metadata, p=1, p=2] }
  - { ls: /out/a/p=1, rows: [000000_0] }
  - { ls: /out/m/data, rows: [export_old_base_0000001, export_old_delta_0000002_0000002_0000] }
  - { sql: IMPORT TABLE a2 FROM '/out/a', as: job, hold: txn.commit }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a2, on: replica, rows: [] }
  - { continue: job }
  - { ls: /warehouse/tablespace/managed/hive/shop.db/a2/p=2, rows: [delta_0000001_0000001_0000] }
  - sql: |
      CREATE TABLE m2 LIKE m;
      IMPORT TABLE m2 FROM '/out/m';
      IMPORT EXTERNAL TABLE x FROM '/out/a' LOCATION '/data/x';
      DELETE FROM a2 WHERE id = 1;
      ALTER TABLE a2 PARTITION (p=2) CONCATENATE;
      ALTER TABLE m CONCATENATE;
  - { metastore: "SELECT CQ_TABLE, CQ_TYPE FROM COMPACTION_QUEUE UNION ALL SELECT CC_TABLE, CC_TYPE FROM COMPLETED_COMPACTIONS", rows: [[a2, a], [m, a]] }
  - { ls: /warehouse/tablespace/managed/hive/shop.db/m, contains: [base_0000003] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a2, on: replica, rows: [[3, 2]] }
  - { sql: SELECT * FROM m2, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM x, on: replica, rows: [[1, 1], [3, 2]] }
  - sql: |
      SET hive.transactional.concatenate.noblock=true;
      ALTER TABLE a PARTITION (p=1) CONCATENATE;
  - { metastore: SELECT CQ_STATE FROM COMPACTION_QUEUE WHERE CQ_TABLE = 'a', rows: [i] }
