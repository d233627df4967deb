name: MERGE updates, deletes and inserts under one write id
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
      CREATE TABLE t (id INT, v STRING) PARTITIONED BY (p INT); INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 1), (3, 'c', 1);
      CREATE TABLE s (id INT, v STRING); INSERT INTO s VALUES (1, 'A'), (2, NULL), (4, 'D');
  - { policy: dr, database: d }
  - replicate: dr
  - sql: |
      MERGE INTO t AS a USING s AS b ON a.id = b.id
      WHEN MATCHED AND b.v IS NULL THEN DELETE
      WHEN MATCHED THEN UPDATE SET v = b.v
      WHEN NOT MATCHED THEN INSERT VALUES (b.id, b.v, 2)
  - ls: /warehouse/tablespace/managed/hive/d.db/t/p=1
    rows:
      - delta_0000001_0000001_0000
      - delete_delta_0000002_0000002_0000
      - delete_delta_0000002_0000002_0002
      - delta_0000002_0000002_0002
  - replicate: dr
  - { sql: SELECT * FROM d.t, on: replica, rows: [[1, A, 1], [3, c, 1], [4, D, 2]] }
  - { sql: MERGE INTO t USING s ON true WHEN MATCHED THEN DELETE, error: Cardinality Violation in Merge statement }
  - {
      sql: MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN MATCHED THEN UPDATE SET v = 'x',
      error: 10404,
    }
  - {
      sql: MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND true THEN DELETE WHEN MATCHED THEN DELETE,
      error: 10405,
    }
  - sql: MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND true THEN UPDATE SET v = 'x' WHEN MATCHED THEN UPDATE SET v = 'y'
    error: 10406
  - { sql: MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (1), error: 10044 }
  - sql: |
      CREATE TABLE mm (id INT) STORED AS TEXTFILE; INSERT INTO mm VALUES (1);
      MERGE INTO mm USING s ON mm.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id); SELECT * FROM mm
    rows: [1, 2, 4]
  - { sql: MERGE INTO mm USING s ON mm.id = s.id WHEN MATCHED THEN DELETE, error: 10414 }
  - note: These two rows have one ROW__ID, in partitions whose values differ only in where the comma is.
    sql: |
      CREATE TABLE commas (id INT) PARTITIONED BY (a STRING, b STRING);
      INSERT INTO commas VALUES (1, 'x,y', 'z'), (1, 'x', 'y,z');
      MERGE INTO commas USING (SELECT 1 AS id) one ON commas.id = one.id WHEN MATCHED THEN DELETE;
      SELECT * FROM commas
    rows: []
