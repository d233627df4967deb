name: Dropped tables and partitions still load from the CM root, and then their drops follow
covers:
  - TestReplicationScenarios.testBasicWithCM
  - TestReplicationScenarios.testDrops
  - TestReplicationScenarios.testDropsWithCM
clusters:
  source: &plain
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: *plain
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT) PARTITIONED BY (s STRING);
      CREATE TABLE d (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1), (3, 2);
      INSERT INTO c VALUES (4, 'x'), (5, 'y');
      INSERT INTO d VALUES (6, 1);
  - { sql: REPL DUMP shop, save: boot }
  - sql: |
      DROP TABLE a;
      ALTER TABLE b DROP PARTITION (p=1);
      ALTER TABLE c DROP PARTITION (s='y');
      DROP TABLE d;
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 1], [3, 2]] }
  - { sql: SELECT * FROM d, on: replica, rows: [[6, 1]] }
  - sql: |
      CREATE TABLE e AS SELECT id FROM b;
      CREATE TABLE f LIKE c;
      INSERT INTO f SELECT * FROM c;
  - { sql: "REPL DUMP shop FROM ${boot.last_repl_id}", save: one }
  - sql: |
      DROP TABLE e;
      ALTER TABLE f DROP PARTITION (s='x');
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [b, c, e, f] }
  - { sql: SHOW PARTITIONS b, on: replica, rows: [p=2] }
  - { sql: SHOW PARTITIONS c, on: replica, rows: [s=x] }
  - { sql: SELECT * FROM e, on: replica, rows: [3] }
  - { sql: SELECT * FROM f, on: replica, rows: [[4, x]] }
  - { sql: "REPL DUMP shop FROM ${one.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { diff: shop, into: copy, rows: [] }
