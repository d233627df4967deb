name: Counts stay true after IMPORT, CONCATENATE and EXCHANGE PARTITION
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
      CREATE TABLE a (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      CREATE TABLE b LIKE a;
      CREATE TABLE t (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - sql: |
      INSERT INTO a VALUES (1, 1), (2, 2);
      INSERT INTO a VALUES (3, 1);
      INSERT INTO t VALUES (4);
      INSERT INTO t VALUES (5);
      EXPORT TABLE t TO '/out/t';
      IMPORT TABLE t2 FROM '/out/t';
      IMPORT EXTERNAL TABLE x FROM '/out/t';
  - { sql: IMPORT TABLE hollow FROM '/out/t', fault: { at: write.move, kind: error }, error: MoveTask }
  - { sql: SELECT count(*) FROM hollow, rows: [0] }
  - { metastore: SELECT WRITE_ID FROM TBLS WHERE TBL_NAME = 'x', rows: [0] }
  - sql: |
      ALTER TABLE a PARTITION (p=1) CONCATENATE;
      ALTER TABLE b EXCHANGE PARTITION (p=2) WITH TABLE a;
  - { metastore: SELECT PARTITION_NAME FROM PART_COL_STATS, lacks: [p=2] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "SELECT count(*), max(id) FROM a", rows: [[2, 3]] }
  - { sql: "SELECT count(*), max(id) FROM b", rows: [[1, 2]] }
  - { sql: "SELECT count(*), max(id) FROM t2", rows: [[2, 5]] }
  - { sql: "SELECT count(*), max(id) FROM a", on: replica, rows: [[2, 3]] }
  - { sql: "SELECT count(*), max(id) FROM b", on: replica, rows: [[1, 2]] }
  - { sql: "SELECT count(*), max(id) FROM t2", on: replica, rows: [[2, 5]] }
