name: Enabling external tables loads events, then data, then metadata
about: >-
  The dump holds no event of an external table. It holds the tables themselves under _bootstrap, and their
  directories in _external_tables_info.
covers: [E3, E5]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.users (id INT);
  - sql: REPL DUMP web
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      CREATE EXTERNAL TABLE web.logs (id INT) LOCATION '/data/logs';
      CREATE EXTERNAL TABLE web.gone (id INT);
      DROP TABLE web.gone;
      INSERT INTO web.users VALUES (7);
  - { put: /data/logs/a, text: "1\n" }
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    save: enable
  - ls: ${enable.dump_dir}/_bootstrap/web
    rows: [logs]
  - metastore: SELECT EVENT_ID FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'DROP_TABLE'
    save: drop
  - note: Not even the drop is in the dump.
    ls: ${enable.dump_dir}
    lacks: ["${drop}"]
  - sql: REPL LOAD web FROM '${enable.dump_dir}'
    on: replica
    as: load
    hold: load.external-copy
  - sql: SELECT * FROM web.users
    on: replica
    rows: [7]
  - continue: load
    hold: load.table
  - ls: /data/logs
    on: replica
    rows: [a]
  - sql: SHOW TABLES IN web
    on: replica
    rows: [users]
  - continue: load
  - diff: web
    rows: []
