name: Dropped files are kept under their names and checksums until the retention ends
covers:
  - TestReplChangeManager.testRecyclePartTable
  - TestReplChangeManager.testRecycleNonPartTable
  - TestReplChangeManager.testClearer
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
      INSERT INTO b VALUES (2, 1), (3, 2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: ALTER TABLE b DROP PARTITION (p=1) }
  - { sql: dfs -cat /apps/hive/cmroot/000000_0_*, rows: [2] }
  - { sql: DROP TABLE b }
  - { ls: /apps/hive/cmroot, count: 2 }
  - { advance: 20h }
  - { sql: DROP TABLE a }
  - { sql: "dfs -ls -C /apps/hive/cmroot/000000_0_????????????????", count: 3 }
  - note: "The load finds each by the checksum that the dump recorded."
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT id FROM a UNION ALL SELECT id FROM b, on: replica, rows: [1, 2, 3] }
  - { advance: 6h }
  - { sql: dfs -cat /apps/hive/cmroot/*, rows: [1] }
