name: Counts and maxima from statistics are right on the replica after each load
about: A query that opened a file would time out on this replica, so each answer comes from the statistics.
covers: [TestReplicationScenarios.testRemoveStats]
clusters:
  source: { conf: { hive.strict.managed.tables: false, hive.create.as.acid: false, hive.create.as.insert.only: false } }
  replica:
    conf: { hive.strict.managed.tables: false, hive.query.timeout.seconds: 1s }
    cost: { per-file: 1m }
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE flat (n INT);
      CREATE TABLE daily (n INT) PARTITIONED BY (day INT);
      INSERT INTO flat VALUES (4), (9);
      INSERT INTO daily VALUES (5, 1), (8, 1), (20, 2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: replica }
  - { sql: "SELECT count(*), max(n) FROM shop.flat", on: replica, rows: [[2, 9]] }
  - { sql: "SELECT count(*), max(n) FROM shop.daily WHERE day = 1", on: replica, rows: [[2, 8]] }
  - sql: |
      INSERT INTO flat VALUES (11);
      INSERT INTO daily VALUES (30, 2), (1, 3);
      CREATE TABLE later AS SELECT n FROM daily;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: replica }
  - { sql: "SELECT count(*), max(n) FROM shop.flat", on: replica, rows: [[3, 11]] }
  - { sql: "SELECT count(*), max(n) FROM shop.daily WHERE day >= 2", on: replica, rows: [[3, 30]] }
  - { sql: "SELECT count(*), min(n) FROM shop.later", on: replica, rows: [[5, 1]] }
  - { sql: SELECT sum(n) FROM shop.flat, on: replica, error: Query timed out }
