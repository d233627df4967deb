name: The load that enables external tables can fail anywhere, and be retried
about: >-
  Until _bootstrap has loaded, REPL STATUS stays short of the dump's last id. A table without this dump's
  checkpoint is replaced, and keeps the data just copied.
covers: [E7, R3]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE EXTERNAL TABLE web.visits (id INT) PARTITIONED BY (day INT) TBLPROPERTIES ('external.table.purge'='true');
      INSERT INTO web.visits VALUES (1, 1), (2, 2);
  - sql: REPL DUMP web
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    save: enable
  - sql: REPL LOAD web FROM '${enable.dump_dir}'
    on: replica
    fault: load.external-copy
    error: true
  - sql: REPL LOAD web FROM '${enable.dump_dir}'
    on: replica
    fault: load.checkpoint
    error: true
  - sql: REPL LOAD web FROM '${enable.dump_dir}'
    on: replica
    fault: { at: load.partition, nth: 2 }
    error: true
  - sql: REPL STATUS web
    on: replica
    rows: [{ last_repl_id: { lt: "${enable.last_repl_id}" } }]
  - sql: REPL LOAD web FROM '${enable.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.visits
    on: replica
    rows: [[1, 1], [2, 2]]
