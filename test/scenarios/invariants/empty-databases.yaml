name: An empty database that a skipped dump created or dropped is reported
steps:
  - sql: |
      ALTER DATABASE default SET DBPROPERTIES ('repl.source.for'='dr');
      CREATE DATABASE old WITH DBPROPERTIES ('repl.source.for'='dr');
  - { sql: REPL DUMP `*`, save: dump }
  - { sql: "REPL LOAD FROM '${dump.dump_dir}'", on: replica }
  - sql: ALTER DATABASE old SET DBPROPERTIES ('repl.source.for'=''); DROP DATABASE old
  - repeat: 2
    steps: [{ sql: "REPL DUMP `*` FROM ${dump.last_repl_id}", save: dump }]
  - { sql: "REPL LOAD FROM '${dump.dump_dir}'", on: replica, breaks: [converges] }
  - sql: CREATE DATABASE young WITH DBPROPERTIES ('repl.source.for'='dr')
  - repeat: 2
    steps: [{ sql: "REPL DUMP `*` FROM ${dump.last_repl_id}", save: dump }]
  - { sql: "REPL LOAD FROM '${dump.dump_dir}'", on: replica, breaks: [converges] }
  - { diff: young, rows: [[young, database]] }
