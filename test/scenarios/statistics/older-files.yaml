name: A new partition's statistics are stale if its directory has another write's file
clusters:
  source: { conf: { hive.strict.managed.tables: "false", hive.create.as.acid: "false", hive.create.as.insert.only: "false" } }
steps:
  - sql: CREATE TABLE t (id INT) PARTITIONED BY (p STRING)
  - { sql: INSERT INTO t PARTITION (p='b') VALUES (2), fault: write.log, error: crashed }
  - sql: INSERT INTO t PARTITION (p='b') VALUES (4)
  - { sql: SELECT count(*) FROM t, rows: [2] }
  - sql: ANALYZE TABLE t PARTITION (p) COMPUTE STATISTICS
  - { sql: SELECT min(id) FROM t, rows: [2] }
