name: Compacting a text table keeps hidden fields that follow NULLs, whatever its last column takes
steps:
  - sql: |
      CREATE TABLE t (id INT, a STRING, b STRING, c INT) STORED AS TEXTFILE;
      INSERT INTO t VALUES (1, NULL, NULL, 4);
      INSERT INTO t VALUES (5, NULL, 'x', NULL);
      ALTER TABLE t REPLACE COLUMNS (id INT);
      ALTER TABLE t COMPACT 'major' AND WAIT;
      ALTER TABLE t ADD COLUMNS (a STRING);
      ALTER TABLE t SET TBLPROPERTIES ('serialization.last.column.takes.rest'='true');
      INSERT INTO t VALUES (6, 'y');
      ALTER TABLE t COMPACT 'major' AND WAIT;
      ALTER TABLE t ADD COLUMNS (b STRING, c INT);
  - { sql: "SELECT id, a, b, c FROM t", rows: [[1, null, null, 4], [5, null, x, null], [6, y, null, null]] }
  - note: A hidden field keeps its separators and escapes.
    sql: |
      CREATE TABLE e (id INT, a ARRAY<STRING>)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\' COLLECTION ITEMS TERMINATED BY '|' STORED AS TEXTFILE;
      INSERT INTO e SELECT 1, array('x', 'y');
      INSERT INTO e SELECT 2, array('x|y,z');
      ALTER TABLE e REPLACE COLUMNS (id INT);
      ALTER TABLE e COMPACT 'major' AND WAIT;
      ALTER TABLE e ADD COLUMNS (a ARRAY<STRING>);
  - { sql: "SELECT id, size(a), a[0] FROM e", rows: [[1, 2, x], [2, 1, "x|y,z"]] }
