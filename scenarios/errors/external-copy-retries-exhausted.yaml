name: The copy of an external directory failed for as long as Hive 4 retries
about: >-
  Hive 4 tries again after hive.repl.retry.initial.delay, with growing pauses, until hive.repl.retry.total.duration is
  over. That is a day by default. The failure then leaves _non_recoverable in the dump.
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { unacknowledged-bootstrap-is-stuck: false }
vars:
  base: "'hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/'"
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE EXTERNAL TABLE sales.clicks (id INT);
      INSERT INTO sales.clicks VALUES (1);
  - { sql: "REPL DUMP sales WITH (${base}, 'hive.repl.dump.metadata.only.for.external.table'='false')", save: boot }
  - sql: REPL LOAD sales INTO sales WITH (${base})
    on: replica
    fault: { at: load.external-copy, times: 100, kind: error }
    error: Retry exhausted for retryable error code
    symptom: { codes: [40010] }
  - note: Mend what the last error names, delete the marker, and load again.
    remedy: repair
    sql: dfs -rm -skipTrash ${boot.dump_dir}/_non_recoverable
  - { sql: "REPL LOAD sales INTO sales WITH (${base})", on: replica }
  - { diff: sales, rows: [] }
