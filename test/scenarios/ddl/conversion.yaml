name: A table that becomes transactional keeps its files
clusters:
  source:
    conf: { hive.strict.managed.tables: false, hive.create.as.acid: false, hive.create.as.insert.only: false }
vars: { w: /warehouse/tablespace/managed/hive }
steps:
  - sql: |
      CREATE TABLE t (a INT) STORED AS ORC; INSERT INTO t VALUES (1); INSERT INTO t VALUES (2);
      ALTER TABLE t SET TBLPROPERTIES ('transactional'='true'); INSERT INTO t VALUES (3);
  - { ls: "${w}/t", rows: [000000_0, 000000_0_copy_1, delta_10000001_10000001_0000] }
  - sql: SELECT a, ROW__ID.writeid, ROW__ID.rowid FROM t
    rows: [[1, 0, 0], [2, 0, 1], [3, 10000001, 0]]
  - { sql: DELETE FROM t WHERE a = 2; SELECT * FROM t, rows: [1, 3] }
  - sql: |
      CREATE TABLE odd (a INT) STORED AS ORC; INSERT INTO odd VALUES (1); dfs -mv ${w}/odd/000000_0 ${w}/odd/part;
      ALTER TABLE odd SET TBLPROPERTIES ('transactional'='true')
    error: Unexpected data file name format
  - sql: |
      ALTER TABLE odd SET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
      INSERT INTO odd VALUES (2); SELECT * FROM odd
    rows: [1, 2]
  - { ls: "${w}/odd", rows: [part, delta_0000002_0000002_0000] }
  - sql: CREATE TABLE locked (a INT) STORED AS ORC; SET hive.txn.strict.locking.mode=true
  - { sql: INSERT INTO locked VALUES (1), as: insert, hold: txn.commit }
  - { sql: SHOW LOCKS locked, contains: [{ lock_type: EXCLUSIVE }] }
  - continue: insert
  - { sql: ALTER TABLE locked SET TBLPROPERTIES ('transactional'='true'), as: convert, hold: txn.commit }
  - { sql: SHOW LOCKS locked, contains: [{ lock_type: EXCLUSIVE }] }
  - continue: convert
