name: With the bootstrap switch left on, a dropped external table stays on the replica
about: >-
  Each such dump holds the tables that exist, and no event that tells of those that do not.
covers: [E9]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE EXTERNAL TABLE web.logs (id INT) LOCATION '/data/logs';
      CREATE EXTERNAL TABLE web.old_logs (id INT);
  - sql: REPL DUMP web
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    save: one
  - sql: REPL LOAD web FROM '${one.dump_dir}'
    on: replica
  - sql: DROP TABLE web.old_logs
  - note: This run should have had the include switch alone.
  - sql: |
      REPL DUMP web FROM ${one.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    save: two
  - sql: REPL LOAD web FROM '${two.dump_dir}'
    on: replica
    breaks: [converges]
  - diff: web
    rows: [[old_logs, extra]]
