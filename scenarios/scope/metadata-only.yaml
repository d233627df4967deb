name: A metadata-only dump carries definitions and no rows
about: >-
  It covers every kind of table, and needs no repl.source.for.
steps:
  - sql: |
      CREATE DATABASE web;
      CREATE TABLE web.users (id INT);
      CREATE EXTERNAL TABLE web.logs (id INT) LOCATION '/data/logs';
      INSERT INTO web.users VALUES (1);
  - sql: REPL DUMP web WITH ('hive.repl.dump.metadata.only'='true')
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      ALTER TABLE web.users ADD COLUMNS (name STRING);
      INSERT INTO web.users VALUES (2, 'two');
      ALTER TABLE web.logs RENAME TO web.hits;
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.dump.metadata.only'='true')
    save: inc
  - sql: REPL LOAD web FROM '${inc.dump_dir}'
    on: replica
  - diff: web
    rows: [[users, rows]]
  - sql: SELECT count(name) FROM web.users
    on: replica
    rows: [0]
