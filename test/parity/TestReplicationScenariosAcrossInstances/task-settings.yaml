name: A small task limit and parallel execution change nothing in what is loaded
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
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2), (3, 3);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.approx.max.load.tasks'='1')", on: replica }
  - { diff: shop, into: copy, rows: [] }
  - { sql: "REPL LOAD parallel_copy FROM '${dump.dump_dir}' WITH ('hive.exec.parallel'='true')", on: replica }
  - { diff: shop, into: parallel_copy, rows: [] }
  - sql: |
      CREATE TABLE c (id INT) PARTITIONED BY (p INT);
      INSERT INTO c VALUES (4, 1), (5, 2);
      INSERT INTO a VALUES (6);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.approx.max.load.tasks'='1')", on: replica }
  - { diff: shop, into: copy, rows: [] }
