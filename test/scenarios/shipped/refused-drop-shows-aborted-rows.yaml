name: On HDP 2.6.5 a refused DROP DATABASE brings aborted rows to light
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE DATABASE d;
      CREATE TABLE d.t (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
  - { sql: INSERT INTO d.t VALUES (1), as: etl, hold: txn.commit }
  - kill: etl
  - advance: 20m
  - { sql: SELECT * FROM d.t, rows: [] }
  - { sql: DROP DATABASE d, error: is not empty }
  - { advance: 10m, breaks: [committed-only] }
  - { sql: SELECT * FROM d.t, rows: [1] }
