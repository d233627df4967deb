name: A request that the worker skips makes aborted rows surface on a shipped build
clusters: { source: { version: hdp-3.1.5, conf: { hive.compactor.compact.insert.only: "false" } } }
steps:
  - sql: |
      CREATE TABLE sorted (id INT) CLUSTERED BY (id) SORTED BY (id) INTO 1 BUCKETS STORED AS ORC;
      CREATE TABLE skipped (id INT) STORED AS PARQUET;
  - { sql: INSERT INTO sorted VALUES (1), fault: txn.commit, error: true }
  - { sql: INSERT INTO skipped VALUES (2), fault: txn.commit, error: true }
  - advance: 1h
  - { sql: SELECT * FROM sorted UNION ALL SELECT * FROM skipped, rows: [] }
  - sql: ALTER TABLE sorted COMPACT 'major'
  - { advance: 10m, breaks: [committed-only] }
  - sql: ALTER TABLE skipped COMPACT 'major'
  - { advance: 10m, breaks: [committed-only] }
  - { sql: SELECT * FROM sorted UNION ALL SELECT * FROM skipped, rows: [1, 2] }
