name: A load finds the files that the source has dropped since the dump
covers: [A5, TestReplicationScenarios.testLoadCmPathMissing]
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: USE shop
  - sql: CREATE TABLE dropped (id INT) STORED AS TEXTFILE
  - sql: CREATE TABLE truncated (id INT) STORED AS TEXTFILE
  - sql: CREATE TABLE renamed (id INT) STORED AS TEXTFILE
  - sql: INSERT INTO dropped VALUES (1)
  - sql: INSERT INTO truncated VALUES (2)
  - sql: INSERT INTO renamed VALUES (3)
  - { sql: REPL DUMP shop, save: boot }
  - sql: DROP TABLE dropped PURGE
  - ls: /apps/hive/cmroot
  - sql: TRUNCATE TABLE truncated
  - sql: ALTER TABLE renamed RENAME TO other
  - ls: /apps/hive/cmroot
  - { sql: "REPL LOAD shop FROM '${boot.dump_dir}'", on: replica }
  - note: "Differs: HDP gives a file from the change management root its own name back, and 3.1.3 does not."
    sql: "SELECT id, INPUT__FILE__NAME FROM shop.dropped"
    on: replica
  - { sql: SELECT * FROM shop.truncated, on: replica }
  - { sql: SELECT * FROM shop.renamed, on: replica }
  - sql: dfs -rm -skipTrash /apps/hive/cmroot/*
  - { sql: "REPL LOAD late FROM '${boot.dump_dir}'", on: replica, error: 20018 }
