name: A foreign key onto its own table stops both kinds of load
covers: [foreign-key-before-its-key]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: >-
      CREATE TABLE shop.staff (id INT, boss INT,
      CONSTRAINT staff_id PRIMARY KEY (id) DISABLE NOVALIDATE,
      CONSTRAINT staff_boss FOREIGN KEY (boss) REFERENCES shop.staff (id) DISABLE NOVALIDATE)
  - sql: ${dump}
  - { note: A load adds the foreign key to a table that exists., sql: "${load}", on: replica, error: NullPointerException }
  - { sql: DROP DATABASE shop CASCADE, on: replica }
  - sql: dfs -rm -r -skipTrash /apps/hive/repl/c2hvcA==
  - sql: ${dump}
  - { note: So does a bootstrap., sql: "${load}", on: replica, error: NullPointerException }
  - sql: ALTER TABLE shop.staff DROP CONSTRAINT staff_boss
  - note: It fails without replication too.
    sql: ALTER TABLE shop.staff ADD CONSTRAINT staff_boss FOREIGN KEY (boss) REFERENCES shop.staff (id) DISABLE NOVALIDATE
    error: NullPointerException
