name: EXPLAIN REPL LOAD tells what a dump holds, and loads nothing
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE d.t (id INT);
  - { sql: REPL DUMP d, save: boot }
  - sql: EXPLAIN REPL LOAD d FROM '${boot.dump_dir}'
    on: replica
    rows: ["Bootstrap load as of event ${boot.last_repl_id}", "  Table d.t"]
  - sql: DROP TABLE d.t
  - { metastore: SELECT EVENT_ID FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'DROP_TABLE', save: drop }
  - { sql: "REPL DUMP d FROM ${boot.last_repl_id}", save: inc }
  - { sql: "EXPLAIN REPL LOAD d FROM '${inc.dump_dir}'", on: replica, contains: ["  Event ${drop} DROP_TABLE"] }
  - { sql: EXPLAIN REPL LOAD d FROM '/nowhere', on: replica, error: 20019 }
  - note: As in Hive, each EXPLAIN has a transaction of its own.
    metastore: SELECT DISTINCT substr(EVENT_TYPE, -4) FROM NOTIFICATION_LOG
    on: replica
    rows: [_TXN]
