name: Tables and functions are created, changed and dropped
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='1'); USE d; SET a=b;
      ALTER DATABASE d SET DBPROPERTIES ('x'='y');
      CREATE TABLE t (a INT NOT NULL, b STRING) PARTITIONED BY (p INT);
      INSERT INTO t VALUES (1,'x',1),(2,'y',2);
      UPDATE t SET b='z' WHERE a=1; DELETE FROM t WHERE a=2;
      CREATE TABLE c AS SELECT * FROM t; CREATE EXTERNAL TABLE e AS SELECT * FROM c; DROP TABLE t;
  - { sql: SELECT * FROM e, rows: [[1, z, 1]] }
  - { sql: SHOW TABLES, rows: [c, e] }
  - sql: ALTER TABLE c ADD COLUMNS (z INT); ALTER TABLE c RENAME TO c2; TRUNCATE TABLE c2; ALTER TABLE c2 COMPACT 'major'
  - { sql: SELECT * FROM c2, count: 0 }
  - { sql: SHOW COLUMNS FROM c2, rows: [a, b, p, z] }
  - { sql: "CREATE FUNCTION f AS 'x.F'; SHOW FUNCTIONS LIKE 'd.f'", rows: [d.f] }
  - { sql: "DROP FUNCTION f; SHOW FUNCTIONS LIKE 'd.f'", count: 0 }
  - { sql: TRUNCATE TABLE c2, as: emptying, hold: truncate.log }
  - { sql: SHOW LOCKS c2, contains: [{ table: c2, lock_type: EXCLUSIVE, lock_state: ACQUIRED }] }
  - { sql: SHOW TRANSACTIONS, contains: [{ txnid: "${emptying.txn}", state: OPEN }] }
  - continue: emptying
