name: An upgrade within HDP 3 changes only the quirks
clusters: { source: { conf: { hive.strict.managed.tables: false, hive.create.as.insert.only: false } } }
steps:
  - sql: CREATE TABLE t (id INT) STORED AS TEXTFILE
  - { upgrade: source, to: hdp-3.1.5, rows: [{ table: default.t, before: managed, after: managed }] }
  - { sql: SET hive.strict.managed.tables, rows: [hive.strict.managed.tables=false] }
  - { sql: SELECT * FROM t, fault: txn.commit, error: true }
  - advance: 10m
  - { metastore: SELECT count(*) FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'ABORT_TXN', rows: [0] }
  - stop: source
  - { upgrade: source, to: hdp-3.1 }
  - { sql: SELECT * FROM t, fault: txn.commit, error: true }
  - advance: 10m
  - { metastore: SELECT count(*) FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'ABORT_TXN', rows: [1] }
  - { upgrade: source, to: hdp-2.6.5, error: Cannot downgrade source from hdp-3.1 }
  - { sql: SELECT 1, rows: [1] }
