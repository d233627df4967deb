name: The replica is half loaded from a bootstrap dump that is gone
about: >-
  On Hive 4 a source without dumps bootstraps again. A bootstrap can resume only from the dump that began it, so the
  load refuses the new one, and marks it with _non_recoverable.
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { unacknowledged-bootstrap-is-stuck: false }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
  - sql: REPL DUMP sales
  - { sql: REPL LOAD sales INTO sales, on: replica, fault: { at: load.checkpoint, kind: error }, error: true }
  - sql: dfs -rm -r -skipTrash /apps/hive/repl/c2FsZXM=
  - { sql: REPL DUMP sales, save: again }
  - sql: REPL LOAD sales INTO sales
    on: replica
    error: target database is bootstrapped from some other path
    symptom: { codes: [40007] }
  - diagnosis: The replica has no status yet.
    sql: REPL STATUS sales
    on: replica
    rows: ["NULL"]
  - note: Drop the replica and delete the marker. The new dump then loads.
    remedy: bootstrap
    sql: DROP DATABASE sales CASCADE
    on: replica
  - sql: dfs -rm -skipTrash ${again.dump_dir}/_non_recoverable
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - { diff: sales, rows: [] }
