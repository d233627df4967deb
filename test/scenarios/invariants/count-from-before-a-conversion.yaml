name: A table that turns transactional keeps the wrong count that a dead plain write left, and that is no violation
clusters:
  source: { version: hdp-2.6.5 }
steps:
  - sql: CREATE TABLE t (id INT) PARTITIONED BY (p STRING) STORED AS ORC
  - sql: INSERT INTO t PARTITION (p='a') VALUES (2)
  - { sql: INSERT INTO t PARTITION (p='a') VALUES (1), fault: write.log, error: crashed }
  - { upgrade: source, to: hdp-3.1 }
  - { sql: SELECT id FROM t, rows: [1, 2] }
  - { sql: SELECT count(*) FROM t, rows: [1] }
