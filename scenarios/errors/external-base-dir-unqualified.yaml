name: External tables need a base directory with its file system
about: >-
  Hive 4 includes external tables by default, and hive.repl.replica.external.table.base.dir has no default. The load
  needs it as a full URI even if it copies no data. With hive.repl.dump.metadata.only.for.external.table=false the
  dump needs it too.
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { unacknowledged-bootstrap-is-stuck: false }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE EXTERNAL TABLE sales.clicks (id INT);
  - { sql: REPL DUMP sales, save: boot }
  - sql: REPL LOAD sales INTO sales
    on: replica
    error: Fully qualified path for 'hive.repl.replica.external.table.base.dir' is required
    symptom: { codes: [40008] }
  - note: Delete the marker that the failure has left, and load with a base directory.
    remedy: setting
    sql: dfs -rm -skipTrash ${boot.dump_dir}/_non_recoverable
  - sql: REPL LOAD sales INTO sales WITH ('hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/')
    on: replica
  - { sql: SHOW TABLES IN sales, on: replica, rows: [clicks] }
