name: A BIGINT meets a STRING only with the strict check off
steps:
  - sql: CREATE TABLE t (n BIGINT, s STRING); INSERT INTO t VALUES (1, '1')
  - { sql: "SELECT n = '1', n = 'x', n IN (s) FROM t", rows: [[true, null, true]] }
  - { sql: SELECT n FROM t WHERE n = s, error: Unsafe compares }
  - { sql: SET hive.strict.checks.type.safety=false; SELECT n FROM t WHERE n = s, rows: [1] }
  - { sql: SET hive.mapred.mode=strict; SELECT s < n FROM t, error: Unsafe compares }
