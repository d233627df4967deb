name: A compaction cannot bury a delta that a replayed TRUNCATE took from _bootstrap
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE d.t (id INT);
  - { sql: REPL DUMP d, save: first_dump }
  - { sql: "REPL LOAD d FROM '${first_dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM d.t, as: reader, hold: query.read }
  - { sql: TRUNCATE TABLE d.t, as: truncate }
  - { sql: INSERT INTO d.t VALUES (1), as: first, hold: txn.commit }
  - { sql: INSERT INTO d.t VALUES (2), as: second }
  - { sql: "REPL DUMP d FROM ${first_dump.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')", as: dump }
  - continue: reader
  - continue: truncate
  - continue: second
  - continue: first
  - { continue: dump, save: boot }
  - { sql: "REPL LOAD d FROM '${boot.dump_dir}'", on: replica }
  - { sql: "REPL DUMP d FROM ${boot.last_repl_id}", save: inc }
  - { sql: "REPL LOAD d FROM '${inc.dump_dir}'", on: replica, as: load, hold: { at: load.copy-file, nth: 2 } }
  - { sql: "ALTER TABLE d.t COMPACT 'major' AND WAIT", on: replica }
  - continue: load
  - { sql: SELECT * FROM d.t, on: replica, rows: [1, 2] }
