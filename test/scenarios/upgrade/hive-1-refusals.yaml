name: What HDP 2.6.5 refuses
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE TABLE t (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE TABLE sorted (id INT) CLUSTERED BY (id) SORTED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      SET hive.strict.managed.tables=true;
      SET hive.create.as.insert.only=true;
      CREATE TABLE plain (id INT) TBLPROPERTIES ('kind'='commit');
      INSERT INTO plain VALUES (1);
      INSERT INTO plain VALUES (1);
      CREATE EXTERNAL TABLE e (id INT);
      CREATE TABLE copies (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC;
      INSERT INTO copies VALUES (1);
      INSERT INTO copies VALUES (1);
  - { ls: /apps/hive/warehouse, rows: [t, sorted, plain, e, copies] }
  - { ls: /apps/hive/warehouse/plain, rows: [000000_0, 000000_0_copy_1] }
  - { sql: ALTER TABLE copies SET TBLPROPERTIES ('transactional'='true'), error: because it has _COPY_N files }
  - { sql: CREATE TABLE u (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true'), error: must be bucketed }
  - sql: CREATE TABLE u (id INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')
    error: must be bucketed
  - { sql: INSERT OVERWRITE TABLE t SELECT 1, error: 10295 }
  - { sql: INSERT INTO sorted VALUES (1), error: 10298 }
  - { sql: DELETE FROM plain, error: 10297 }
  - { sql: CREATE EXTERNAL TABLE u AS SELECT 1 AS id, error: 10070 }
  - { sql: CREATE TABLE u (id INT NOT NULL), error: has no constraints }
  - { sql: CREATE TRANSACTIONAL TABLE u (id INT), error: has no CREATE TRANSACTIONAL }
  - { sql: SELECT * FROM (SELECT 1 AS a EXCEPT SELECT 2 AS a) s, error: has no EXCEPT }
  - { sql: "SELECT 'a' || 'b'", error: "has no ||" }
  - { sql: SELECT id FROM t WHERE id = (SELECT 1), error: has no scalar subqueries }
  - { sql: ALTER TABLE t COMPACT 'major' AND WAIT, error: has no COMPACT }
  - { sql: START TRANSACTION, error: has no START TRANSACTION }
  - { sql: REPL DUMP default, error: 20013 }
  - { sql: REPL LOAD x FROM '/nowhere', error: 20012 }
  - { sql: SELECT * FROM (SELECT 1 AS a UNION ALL SELECT 2 AS a) s, rows: [1, 2] }
  - { metastore: SELECT NTXN_NEXT FROM NEXT_TXN_ID, rows: [1] }
