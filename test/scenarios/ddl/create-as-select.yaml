name: A CTAS that fails leaves nothing for the next table of its name
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
      CREATE TABLE s (a INT, p INT); INSERT INTO s VALUES (1, 1), (2, 2);
  - { policy: dr, database: d, external-tables: true }
  - replicate: dr
  - { sql: CREATE TABLE t AS SELECT * FROM s, fault: { at: query.read, kind: error }, error: true }
  - { sql: CREATE TABLE t AS SELECT * FROM s, fault: { at: write.log, kind: error }, error: true }
  - { sql: CREATE EXTERNAL TABLE e AS SELECT * FROM s, fault: { at: write.move, kind: error }, error: true }
  - sql: CREATE EXTERNAL TABLE e PARTITIONED BY (p) AS SELECT * FROM s
    fault: { at: write.move, nth: 2, kind: error }
    error: true
  - { sql: SHOW TABLES, rows: [s] }
  - { sql: CREATE TABLE t (a INT); SELECT * FROM t, count: 0 }
  - { sql: CREATE EXTERNAL TABLE e (a INT) PARTITIONED BY (p INT); MSCK REPAIR TABLE e; SELECT * FROM e, count: 0 }
  - note: The files of a dropped external table do not show in a CTAS of its name.
    sql: |
      INSERT INTO e VALUES (9, 1); DROP TABLE e;
      CREATE EXTERNAL TABLE e PARTITIONED BY (p) AS SELECT * FROM s; SELECT * FROM e
    rows: [[1, 1], [2, 2]]
  - sql: |
      INSERT INTO t VALUES (5); CREATE TABLE parted PARTITIONED BY (p) AS SELECT p, a FROM s;
      CREATE TABLE c AS SELECT * FROM s;
  - { ls: /warehouse/tablespace/managed/hive/d.db/c, rows: [delta_0000001_0000001_0000] }
  - replicate: dr
  - { diff: d, count: 0 }
  - { sql: SELECT * FROM d.t, on: replica, rows: [5] }
