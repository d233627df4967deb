name: A Hive 4 load names no target
about: >-
  Hive 4's grammar lets INTO be left out, but its compiler does not.
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { unacknowledged-bootstrap-is-stuck: false }
steps:
  - sql: |
      CREATE DATABASE sales;
      REPL DUMP sales;
  - sql: REPL LOAD sales
    on: replica
    error: REPL LOAD Target database name shouldn't be null
    symptom: {}
  - note: Add INTO, even if the name stays the same.
    remedy: statement
    sql: REPL LOAD sales INTO sales
    on: replica
