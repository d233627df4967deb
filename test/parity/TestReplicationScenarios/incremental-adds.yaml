name: Incrementals carry new tables, partitions and loaded files
covers:
  - TestReplicationScenarios.testIncrementalAdds
  - TestReplicationScenarios.testIncrementalLoad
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
  - { put: /in/one, text: "1\n2\n" }
  - { put: /in/two, text: "3\n" }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE no_a (id INT);
      CREATE TABLE no_b (id INT) PARTITIONED BY (p INT);
      LOAD DATA INPATH '/in/one' OVERWRITE INTO TABLE a;
      CREATE TABLE c AS SELECT * FROM a;
      CREATE TABLE d LIKE a;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM c, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM no_a, on: replica, rows: [] }
  - { sql: SELECT * FROM no_b, on: replica, rows: [] }
  - sql: |
      ALTER TABLE b ADD PARTITION (p=1);
      LOAD DATA INPATH '/in/two' INTO TABLE b PARTITION (p=1);
      INSERT INTO b PARTITION (p=2) SELECT id FROM a;
      INSERT INTO d SELECT id + 5 FROM a;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM b, on: replica, rows: [[3, 1], [1, 2], [2, 2]] }
  - { sql: SELECT * FROM d, on: replica, rows: [6, 7] }
