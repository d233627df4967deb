name: Names that Hive 1.2 takes and Hive 3 reserves
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE TABLE launches (start INT, time STRING, floor INT);
      INSERT INTO launches VALUES (1, 'noon', 3);
      CREATE VIEW early AS SELECT start, time, floor(floor / 2) AS only FROM launches WHERE start = 1;
  - { sql: SELECT 1 day, rows: [{ day: 1 }] }
  - { sql: SELECT 1.5D, rows: [{ d: 1.5 }] }
  - { sql: SELECT 1D, error: 10004 }
  - { sql: "SELECT /*+ MAPJOIN(launches) */ start FROM launches -- not /* this", rows: [1] }
  - { sql: "SELECT DATE '2024-01-31' + INTERVAL '1' MONTH", rows: ["2024-02-29"] }
  - { sql: "SELECT DATE '2024-01-31' + INTERVAL 1 MONTH", error: Hive 1.2 has no such syntax }
  - { sql: SELECT /* why */ 1, error: Hive 1.2 has no such syntax }
  - { sql: SELECT CAST(1 AS INTEGER), error: "line 1:17 cannot recognize input near 'INTEGER'" }
  - { sql: CREATE TABLE t (a NUMERIC), error: ParseException }
  - { sql: CREATE TABLE t (a DOUBLE PRECISION), error: ParseException }
  - { sql: CREATE TABLE t (partialscan INT), error: ParseException }
  - { sql: SELECT extract(year FROM current_date), error: ParseException }
  - { sql: SELECT 1 IS DISTINCT FROM 2, error: ParseException }
  - { sql: "SELECT 'a' LIKE ANY ('a', 'b')", error: Invalid function 'any' }
  - { sql: SELECT start FROM launches GROUP BY ROLLUP (start), error: ParseException }
  - { sql: SELECT 1 UNION ALL (SELECT 2), error: ParseException }
  - { sql: SHOW CREATE DATABASE default, error: ParseException }
  - { sql: CREATE RESOURCE PLAN p, error: ParseException }
  - { sql: ALTER TABLE launches ENABLE NO_DROP, error: does not emulate Hive 1.2's ENABLE NO_DROP }

  - { sql: "CREATE TABLE visits (date DATE, user STRING)", error: ParseException }
  - sql: |
      SET hive.support.sql11.reserved.keywords=false;
      CREATE TABLE visits (date DATE, user STRING);
      INSERT INTO visits VALUES ('2024-01-02', 'ann');
      CREATE VIEW visitors AS SELECT user FROM visits WHERE date > DATE '2024-01-01' AND NOT FALSE;

  - { upgrade: source, to: hdp-3.1.5 }
  - { sql: SELECT time FROM launches, error: ParseException }
  - { sql: "SET hive.support.sql11.reserved.keywords=false; SELECT user FROM visits", error: ParseException }
  - note: A view's stored text has backquotes, so it outlives the upgrade.
    sql: SELECT * FROM early
    rows: [[1, noon, 1]]
  - { sql: SELECT * FROM visitors, rows: [ann] }
