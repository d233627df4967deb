name: Partitions with several keys, timestamps and odd characters replicate and can be dropped
covers:
  - TestReplicationScenarios.testInsertToMultiKeyPartition
  - TestReplicationScenarios.testDropPartitionEventWithPartitionOnTimestampColumn
  - TestReplicationScenarios.testWithStringPartitionSpecialChars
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
      CREATE TABLE a (id INT) PARTITIONED BY (y INT, m INT, d INT);
      CREATE TABLE b (id INT) PARTITIONED BY (ts TIMESTAMP);
      CREATE TABLE c (id INT) PARTITIONED BY (s STRING);
      INSERT INTO a VALUES (1, 2019, 3, 4);
      INSERT INTO b PARTITION (ts='2019-03-04 05:06:07.8') VALUES (1);
      INSERT INTO c VALUES (1, 'a b/c'), (2, '#1 = 50%');
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      INSERT INTO a VALUES (2, 2019, 4, 1);
      INSERT INTO b PARTITION (ts='2020-01-02 03:04:05') VALUES (2);
      INSERT INTO c VALUES (3, 'x\ty'), (4, 'it\'s "so"'), (5, '[a],{b}^*?:&');
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { diff: shop, into: copy, rows: [] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW PARTITIONS a, on: replica, rows: [y=2019/m=3/d=4, y=2019/m=4/d=1] }
  - { ls: /warehouse/tablespace/managed/hive/copy.db/a/y=2019/m=4/d=1, on: replica, rows: [000000_0] }
  - { sql: SELECT id FROM b, on: replica, rows: [1, 2] }
  - { sql: SELECT * FROM c, on: replica, rows: [[1, a b/c], [2, "#1 = 50%"], [3, "x\ty"], [4, "it's \"so\""], [5, "[a],{b}^*?:&"]] }
  - sql: |
      ALTER TABLE b DROP PARTITION (ts='2019-03-04 05:06:07.8');
      ALTER TABLE c DROP PARTITION (s='a b/c');
      ALTER TABLE c DROP PARTITION (s='it\'s "so"');
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT id FROM b, on: replica, rows: [2] }
  - { sql: SELECT id FROM c, on: replica, rows: [2, 3, 5] }
