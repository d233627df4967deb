name: A later clause of a multi-insert never reaches the replica, if it inserts into a partition that it names
covers: [multi-insert-logs-no-files]
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
ignores: [converges, point-in-time]
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.weeks (id INT) PARTITIONED BY (wk INT)
  - sql: CREATE TABLE shop.days (id INT) PARTITIONED BY (d INT)
  - sql: CREATE TABLE shop.texts (id INT) PARTITIONED BY (wk INT) STORED AS TEXTFILE
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: >-
      FROM (SELECT 1 AS id) one
      INSERT INTO shop.weeks PARTITION (wk=1) SELECT 1
      INSERT INTO shop.weeks PARTITION (wk=2) SELECT 2
      INSERT INTO shop.days PARTITION (d) SELECT 3, id
      INSERT INTO shop.texts PARTITION (wk=1) SELECT 4
      INSERT INTO shop.orders SELECT 5
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: SELECT * FROM shop.weeks
  - { sql: SELECT * FROM shop.weeks, on: replica }
  - { sql: SELECT * FROM shop.days, on: replica }
  - { sql: SELECT * FROM shop.texts, on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
  - sql: INSERT OVERWRITE TABLE shop.weeks PARTITION (wk=2) SELECT id FROM shop.weeks WHERE wk = 2
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: SELECT * FROM shop.weeks, on: replica }
