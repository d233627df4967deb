name: Skewed values reach the replica, and go with their table
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE d.t (a INT, b STRING) PARTITIONED BY (p INT) SKEWED BY (a, b) ON ((5, 'y'), (1, 'x'));
      INSERT INTO d.t VALUES (1, 'x', 1)
  - { sql: "CREATE TABLE d.u (a INT, b STRING) SKEWED BY (a, b) ON (1, 2)", error: 10206 }
  - { sql: REPL DUMP d, save: dump }
  - { sql: "REPL LOAD d FROM '${dump}'", on: replica }
  - { sql: SHOW CREATE TABLE d.t, on: replica, contains: ["  ON (('5','y'),('1','x'))"] }
  - sql: DROP TABLE d.t
  - { metastore: SELECT * FROM SKEWED_STRING_LIST_VALUES, rows: [] }
