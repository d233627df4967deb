name: A later rename does not excuse a constraint whose dump was skipped
steps:
  - sql: CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE d.t (id INT)
  - { sql: REPL DUMP d, save: dump }
  - { sql: "REPL LOAD d FROM '${dump.dump_dir}'", on: replica }
  - sql: ALTER TABLE d.t ADD CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE
  - { sql: "REPL DUMP d FROM ${dump.last_repl_id}", save: dump }
  - sql: ALTER TABLE d.t RENAME TO d.u
  - { sql: "REPL DUMP d FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD d FROM '${dump.dump_dir}'", on: replica, breaks: [converges] }
  - { diff: d, rows: [[u, constraints]] }
