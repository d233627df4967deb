name: Later runs need only the include switch
about: >-
  Every load mirrors every directory, deletes too. Definitions follow as events. A drop takes the replica's
  files only if the table is set to purge.
covers: [E8]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE EXTERNAL TABLE web.logs (id INT) LOCATION '/data/logs';
      CREATE EXTERNAL TABLE web.visits (id INT) PARTITIONED BY (day INT) TBLPROPERTIES ('external.table.purge'='true');
      INSERT INTO web.visits VALUES (1, 1);
  - { put: /data/logs/a, text: "1\n" }
  - sql: REPL DUMP web WITH ('hive.repl.include.external.tables'='true')
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - { put: /data/logs/b, text: "2\n" }
  - sql: |
      dfs -rm /data/logs/a;
      ALTER TABLE web.logs RENAME TO web.hits;
      INSERT INTO web.visits VALUES (2, 2);
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true')
    save: one
  - sql: REPL LOAD web FROM '${one.dump_dir}'
    on: replica
  - sql: SELECT * FROM web.hits
    on: replica
    rows: [2]
  - diff: web
    rows: []
  - sql: |
      DROP TABLE web.hits;
      DROP TABLE web.visits;
  - sql: |
      REPL DUMP web FROM ${one.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true')
    save: two
  - sql: REPL LOAD web FROM '${two.dump_dir}'
    on: replica
  - ls: /data/logs
    on: replica
    rows: [b]
  - ls: /warehouse/tablespace/external/hive/web.db
    on: replica
    rows: []
