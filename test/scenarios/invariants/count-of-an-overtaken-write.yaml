name: A table that turns transactional keeps the count in which an ANALYZE doubled a plain write, and that is no violation
clusters:
  source: { version: hdp-2.6.5 }
steps:
  - sql: CREATE TABLE t (id INT) PARTITIONED BY (p INT) STORED AS ORC; ALTER TABLE t ADD PARTITION (p=1)
  - { sql: INSERT INTO t PARTITION (p=1) VALUES (1), as: slow, hold: write.log }
  - sql: ANALYZE TABLE t PARTITION (p) COMPUTE STATISTICS
  - continue: slow
  - { upgrade: source, to: hdp-3.1 }
  - { sql: SELECT id FROM t, rows: [1] }
  - { sql: SELECT count(*) FROM t, rows: [2] }
