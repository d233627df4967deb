name: An external table that HDP 2.6.5 sends as a managed one is judged too
clusters: { source: { version: hdp-2.6.5 }, replica: {} }
steps:
  - sql: CREATE DATABASE d; CREATE EXTERNAL TABLE d.e (id INT) LOCATION '/data/e'; INSERT INTO d.e VALUES (1)
  - { policy: dr, database: d, with: { hive.repl.include.external.tables: "true" } }
  - replicate: dr
  - { sql: DROP TABLE d.e, on: replica }
  - { replicate: dr, breaks: [converges] }
