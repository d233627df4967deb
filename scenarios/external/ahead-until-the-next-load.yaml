name: External tables may run ahead until the next load
about: >-
  Their files are copied from the live source at load time, while the other tables stop at the dump's last
  event.
covers: [E6]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.users (id INT);
      CREATE EXTERNAL TABLE web.logs (id INT) LOCATION '/data/logs';
  - sql: REPL DUMP web
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      REPL DUMP web FROM ${boot.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true', 'hive.repl.bootstrap.external.tables'='true')
    save: enable
  - note: After the dump, a new user makes a visit.
    sql: |
      INSERT INTO web.users VALUES (7);
      INSERT INTO web.logs VALUES (7);
  - sql: REPL LOAD web FROM '${enable.dump_dir}'
    on: replica
  - sql: SELECT count(*) FROM web.logs WHERE id NOT IN (SELECT id FROM web.users)
    on: replica
    rows: [1]
  - sql: |
      REPL DUMP web FROM ${enable.last_repl_id}
      WITH ('hive.repl.include.external.tables'='true')
    save: next
  - sql: REPL LOAD web FROM '${next.dump_dir}'
    on: replica
  - diff: web
    rows: []
