name: A replica's worker leaves a half-loaded table alone, and discards its output after a replayed TRUNCATE
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE d.t (id INT);
      INSERT INTO d.t VALUES (1);
      INSERT INTO d.t VALUES (2);
      INSERT INTO d.t VALUES (3);
  - { sql: REPL DUMP d, save: dump }
  - sql: REPL LOAD d FROM '${dump.dump_dir}'
    on: replica
    as: load
    hold: { at: load.move, nth: 3 }
  - { sql: ALTER TABLE d.t COMPACT 'major' AND WAIT, on: replica }
  - continue: load
  - { sql: ALTER TABLE d.t COMPACT 'major', on: replica }
  - { advance: 5s, as: worker, hold: compact.write }
  - sql: TRUNCATE TABLE d.t; INSERT INTO d.t VALUES (4)
  - sql: REPL DUMP d FROM ${dump.last_repl_id}
    save: dump
  - sql: REPL LOAD d FROM '${dump.dump_dir}'
    on: replica
  - continue: worker
  - { metastore: SELECT CC_STATE FROM COMPLETED_COMPACTIONS, on: replica, rows: [a, a] }
  - { sql: SELECT * FROM d.t, on: replica, rows: [4] }
