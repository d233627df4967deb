name: A view keeps its meaning, and replicates as metadata
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
      CREATE TABLE t (a INT, b STRING); CREATE TABLE u (a INT, c STRING);
      INSERT INTO t VALUES (1, 'b1'), (2, 'b2'); INSERT INTO u VALUES (1, 'c1');
      CREATE VIEW star AS SELECT * FROM t;
      CREATE VIEW named (w, x COMMENT 'second', y) AS SELECT t.*, c FROM t JOIN u ON t.a = u.a;
      CREATE VIEW nested AS WITH t AS (SELECT DISTINCT * FROM d.t WHERE a * 2 = 2)
        SELECT * FROM (SELECT * FROM t UNION ALL SELECT * FROM u) s WHERE a IN (SELECT count(*) FROM u);
      CREATE VIEW joined AS SELECT * FROM t JOIN u USING (a);
      CREATE VIEW from_first AS FROM (SELECT * FROM u) s SELECT *;
  - sql: SHOW CREATE TABLE star
    rows: ["CREATE VIEW `star` AS SELECT `t`.`a`, `t`.`b` FROM `d`.`t`"]
  - { policy: dr, database: d }
  - replicate: dr
  - sql: ALTER TABLE t ADD COLUMNS (c STRING); USE default
  - { sql: SELECT * FROM d.star, rows: [[1, b1], [2, b2]] }
  - { sql: "SELECT w, x, y FROM d.named", rows: [[1, b1, c1]] }
  - { sql: SELECT * FROM d.nested, rows: [[1, b1], [1, c1]] }
  - { sql: SELECT * FROM d.joined, rows: [[1, b1, c1]] }
  - { sql: SELECT * FROM d.from_first, rows: [[1, c1]] }
  - sql: |
      USE d; CREATE VIEW above AS SELECT a FROM star;
      ALTER VIEW star AS SELECT a FROM t WHERE a = 2;
      CREATE OR REPLACE VIEW joined AS SELECT 7 seven;
      CREATE VIEW IF NOT EXISTS joined AS SELECT 8 eight;
      ALTER VIEW named RENAME TO renamed; DROP VIEW nested; DROP VIEW from_first;
  - { sql: ALTER VIEW star AS SELECT a FROM above, error: Recursive view d.star }
  - { sql: CREATE OR REPLACE VIEW star AS SELECT a FROM star, error: Recursive view d.star }
  - { sql: CREATE VIEW star AS SELECT 1 a, error: 10073 }
  - { sql: CREATE OR REPLACE VIEW t AS SELECT 1 a, error: 10218 }
  - { sql: ALTER VIEW absent AS SELECT 1 a, error: 10216 }
  - { sql: "CREATE VIEW v (a, b) AS SELECT 1", error: 10089 }
  - { sql: "CREATE VIEW v AS SELECT a, a FROM t", error: 10036 }
  - { sql: CREATE VIEW v AS SELECT * FROM absent, error: 10001 }
  - { sql: CREATE TEMPORARY TABLE temp (a INT); CREATE VIEW v AS SELECT * FROM temp, error: temporary table }
  - { sql: INSERT INTO star VALUES (1), error: 10090 }
  - { sql: DELETE FROM star, error: 10402 }
  - { sql: ALTER TABLE star RENAME TO x, error: 10131 }
  - { sql: DROP TABLE star, error: Cannot drop a view }
  - replicate: dr
  - { sql: SHOW VIEWS IN d, on: replica, rows: [above, joined, renamed, star] }
  - { sql: SELECT * FROM d.above, on: replica, rows: [2] }
  - { sql: SELECT seven FROM d.joined, on: replica, rows: [7] }
  - { diff: d, count: 0 }
