name: With the bootstrap switch left on, a renamed external table stays on the replica, but a dropped one goes
covers: [external-drops-dumped]
vars: { hive: 4.0.1 }
clusters:
  source: { quirks: { external-drops-dumped: true } }
  replica: {}
ignores: [converges]
steps:
  - sql: CREATE DATABASE web
  - { policy: dr, database: web, retries: 0, external-tables: true, external-base-dir: /data/copies }
  - sql: CREATE EXTERNAL TABLE web.dropped (id INT) LOCATION '/data/dropped'
  - sql: CREATE EXTERNAL TABLE web.renamed (id INT) LOCATION '/data/renamed'
  - replicate: dr
  - { sql: SHOW TABLES IN web, on: replica }
  - { policy: dr, with: { hive.repl.bootstrap.external.tables: true } }
  - sql: DROP TABLE web.dropped
  - sql: ALTER TABLE web.renamed RENAME TO web.other
  - replicate: dr
  - { sql: SHOW TABLES IN web, on: replica }
