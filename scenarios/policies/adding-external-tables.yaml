name: External tables join a running policy
about: >
  The bootstrap switch must go with exactly one dump that loads. A policy passes it until that has
  happened, and then takes it away.
covers: [E1, E2, E7, E8]
steps:
  - sql: |
      CREATE DATABASE web;
      CREATE TABLE web.users (id INT);
      CREATE EXTERNAL TABLE web.logs (page STRING) LOCATION '/data/logs';
      CREATE EXTERNAL TABLE web.old_logs (page STRING) LOCATION '/data/old_logs';
  - { put: /data/logs/monday, text: "home\n" }
  - { policy: dr, database: web }
  - replicate: dr
  - note: External tables are left out by default.
    sql: SHOW TABLES IN web
    on: replica
    rows: [users]
  - { policy: dr, external-tables: true, external-base-dir: /from-source }
  - note: The load dies between the two tables, and the retry takes the same dump.
    replicate: dr
    fault: { at: load.table, nth: 2 }
  - { sql: SHOW TABLES IN web, on: replica, rows: [logs, old_logs, users] }
  - { ls: /from-source/data/logs, on: replica, rows: [monday] }
  - { put: /data/logs/tuesday, text: "cart\n" }
  - sql: DROP TABLE web.old_logs
  - replicate: dr
  - ask: Had the switch been left on, the dropped table would stay. Is it gone?
    sql: SHOW TABLES IN web
    on: replica
    rows: [logs, users]
  - { sql: SELECT * FROM web.logs, on: replica, rows: [home, cart] }
