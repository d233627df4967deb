name: Every kind of write replays onto converted tables
clusters:
  source:
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { put: /in/one, text: "7\n" }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      CREATE TABLE m (id INT);
      INSERT INTO a VALUES (1, 1), (2, 2);
      LOAD DATA INPATH '/in/one' INTO TABLE m;
      INSERT INTO m SELECT id FROM a UNION ALL SELECT 5;
      CREATE TABLE c STORED AS ORC AS SELECT * FROM m;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM c, on: replica, rows: [1, 2, 5, 7] }
  - sql: |
      TRUNCATE TABLE a PARTITION (p=1);
      INSERT INTO a VALUES (3, 1);
      INSERT OVERWRITE TABLE a PARTITION (p=2) VALUES (4);
      TRUNCATE TABLE m;
      INSERT INTO m VALUES (6);
      ALTER TABLE c ADD COLUMNS (item STRING);
      INSERT OVERWRITE TABLE c VALUES (9, 'tea');
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [[3, 1], [4, 2]] }
  - { sql: SELECT * FROM m, on: replica, rows: [6] }
  - { sql: SELECT * FROM c, on: replica, rows: [[9, tea]] }
