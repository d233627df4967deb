name: Writes that Hive refuses get its error codes
steps:
  - sql: |
      CREATE TABLE t (a INT, b INT) PARTITIONED BY (p INT, q INT) CLUSTERED BY (a) INTO 2 BUCKETS;
      CREATE TABLE mm (a INT, list ARRAY<INT>) STORED AS TEXTFILE; CREATE EXTERNAL TABLE ext (a INT);
  - { sql: UPDATE t SET p = 1, error: 10292 }
  - { sql: UPDATE t SET a = 1, error: 10302 }
  - { sql: UPDATE t SET z = 1, error: 10408 }
  - { sql: DELETE FROM ext, error: 10297 }
  - { sql: DELETE FROM mm, error: 10414 }
  - { sql: TRUNCATE TABLE ext, error: 10146 }
  - { sql: INSERT INTO mm VALUES (1), error: 10044 }
  - { sql: "INSERT INTO mm VALUES (1, 2)", error: Cannot convert column 1 from int to array<int> }
  - { sql: "INSERT INTO mm SELECT list, list FROM mm", error: 10044 }
  - { sql: UPDATE t SET b = array(1), error: 10044 }
  - { sql: INSERT INTO ext SELECT cast(array(1) AS INT), error: 40000 }
  - { sql: INSERT INTO ext VALUES ('tea'); SELECT * FROM ext, rows: [[null]] }
  - { sql: INSERT INTO ext (z) VALUES (1), error: not found among regular columns }
  - { sql: "INSERT INTO t PARTITION (p, q=1) VALUES (1, 2, 3)", error: 10094 }
  - { sql: "INSERT INTO t PARTITION (p=1, q) (q, b) VALUES (2, 3); SELECT * FROM t", rows: [[null, 3, 1, 2]] }
  - { sql: "SET hive.exec.dynamic.partition.mode=strict; INSERT INTO t VALUES (1, 2, 3, 4)", error: 10096 }
  - { sql: EXPLAIN SELECT 1, error: does not emulate EXPLAIN }
  - { sql: ALTER TABLE ext ARCHIVE PARTITION (day='mon'), error: ARCHIVE }
  - sql: SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager
  - { sql: SELECT * FROM t, error: 10265 }
  - { sql: INSERT INTO mm (a) VALUES (1), error: 10265 }
  - { sql: DELETE FROM t, error: 10294 }
  - { sql: INSERT OVERWRITE TABLE ext VALUES (1); SELECT * FROM ext, rows: [1] }
