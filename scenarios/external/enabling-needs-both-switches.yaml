name: The dump that brings external tables in needs both switches, and the latest event
about: >-
  The design proposal only advises this. Hive as documented refuses, since either mistake leaves the replica
  wrong.
covers: [E2, E4]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE EXTERNAL TABLE web.logs (id INT) LOCATION '/data/logs';
  - { put: /data/logs/a, text: "1\n" }
  - sql: REPL DUMP web
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - sql: REPL DUMP web FROM ${boot.last_repl_id} WITH ('hive.repl.bootstrap.external.tables'='true')
    error: hive.repl.include.external.tables
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id} LIMIT 5
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    error: cannot have LIMIT
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id} TO 1000
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    error: cannot have TO
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    save: enable
  - sql: REPL LOAD web FROM '${enable.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.logs
    on: replica
    rows: [1]
