name: An ANALYZE during a CTAS that gathers no statistics leaves no wrong count
clusters:
  source: { version: hive-4.0, conf: { hive.stats.autogather: "false" }, quirks: { statistics-miss-concurrent-write: false } }
steps:
  - { sql: CREATE TABLE t AS SELECT 1 id, as: ctas, hold: write.direct }
  - sql: ANALYZE TABLE t COMPUTE STATISTICS
  - continue: ctas
  - { sql: SELECT count(*) FROM t, rows: [1] }
