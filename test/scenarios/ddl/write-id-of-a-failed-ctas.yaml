name: An external table's drop or rename keeps the write id that a failed CTAS left under its name
steps:
  - sql: CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE d.t (id INT); INSERT INTO d.t VALUES (1)
  - { policy: dr, database: d }
  - replicate: dr
  - { sql: CREATE TABLE d.a AS SELECT id FROM d.t, fault: { at: query.read, kind: error }, error: Injected error }
  - { sql: CREATE TABLE d.b AS SELECT id FROM d.t, fault: { at: query.read, kind: error }, error: Injected error }
  - sql: |
      CREATE EXTERNAL TABLE d.a (id INT);
      ALTER TABLE d.a RENAME TO d.renamed;
      CREATE EXTERNAL TABLE d.b (id INT);
      DROP TABLE d.b;
  - metastore: SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID ORDER BY 1
    rows: [[a, 2], [b, 2], [t, 2]]
  - sql: CREATE TABLE d.a AS SELECT 2 id; CREATE TABLE d.b AS SELECT 3 id
  - replicate: dr
  - { sql: SELECT id FROM d.a UNION ALL SELECT id FROM d.b, on: replica, rows: [2, 3] }
