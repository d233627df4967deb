name: A new dump can take over from a failed one, if the load names it
about: >-
  Without hive.repl.clean.tables.from.bootstrap the replica would mix the tables of two dumps.
covers: [E7, R3]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE EXTERNAL TABLE web.logs (id INT) LOCATION '/data/logs';
      CREATE EXTERNAL TABLE web.visits (id INT) PARTITIONED BY (day INT) TBLPROPERTIES ('external.table.purge'='true');
      INSERT INTO web.visits VALUES (1, 1), (2, 2);
  - sql: REPL DUMP web
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    save: failed
  - sql: REPL LOAD web FROM '${failed.dump_dir}'
    on: replica
    fault: { at: load.partition, nth: 2 }
    error: true
  - sql: DROP TABLE web.logs
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    save: fresh
  - sql: REPL LOAD web FROM '${fresh.dump_dir}'
    on: replica
    error: 20017
  - sql: |
      REPL LOAD web FROM '${fresh.dump_dir}'
      WITH ('hive.repl.clean.tables.from.bootstrap'='${failed.dump_dir}')
    on: replica
  - sql: SHOW TABLES IN web
    on: replica
    rows: [visits]
  - diff: web
    rows: []
