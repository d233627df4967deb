name: Base directories and what Hive leaves out are no difference across a chain, a fan-out or a fail-back
clusters: { source: {}, replica: {}, third: {}, sibling: {} }
steps:
  - sql: |
      CREATE DATABASE d;
      CREATE EXTERNAL TABLE d.e (id INT) LOCATION '/data/e';
      INSERT INTO d.e VALUES (1);
      CREATE FUNCTION d.f AS 'org.example.WithoutJar';
  - { policy: dr, database: d, external-tables: true, external-base-dir: /replicated }
  - { policy: fan, database: d, to: sibling, external-tables: true }
  - replicate: dr
  - replicate: fan
  - { policy: onward, database: d, from: replica, to: third, external-tables: true }
  - replicate: onward
  - { diff: d, to: third, rows: [] }
  - { diff: d, from: third, to: sibling, rows: [] }
  - { promote: d, on: replica }
  - sql: ALTER DATABASE d SET DBPROPERTIES ('repl.source.for'=''); DROP DATABASE d CASCADE
  - { policy: back, database: d, from: replica, to: source, external-tables: true }
  - replicate: back
  - { diff: d, rows: [] }
  - { sql: INSERT INTO d.e VALUES (2), on: replica }
  - { diff: d, rows: [[e, rows]] }
