name: The initiator skips no_auto_compaction and a pending first incremental, and COMPACT does not
clusters:
  source: { conf: { hive.compactor.delta.num.threshold: 0 } }
steps:
  - sql: |
      CREATE TABLE t (id INT) TBLPROPERTIES ('NO_AUTO_COMPACTION'='true');
      CREATE DATABASE d WITH DBPROPERTIES ('hive.repl.first.inc.pending'='true');
      CREATE TABLE d.u (id INT);
      INSERT INTO t VALUES (1);
      INSERT INTO d.u VALUES (1);
  - advance: 1h
  - { metastore: SELECT CC_STATE FROM COMPLETED_COMPACTIONS ORDER BY CC_ID, rows: [] }
  - sql: ALTER TABLE t COMPACT 'major'; ALTER DATABASE d SET DBPROPERTIES ('hive.repl.first.inc.pending'='false')
  - advance: 1h
  - { metastore: SELECT CC_TABLE FROM COMPLETED_COMPACTIONS, rows: [t, u] }
