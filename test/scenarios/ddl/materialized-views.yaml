name: A materialized view keeps its rows until REBUILD, and replicates as a table does
clusters: { source: {}, replica: {}, old: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE sales (id INT, day STRING);
      CREATE EXTERNAL TABLE feed (id INT);
      INSERT INTO sales VALUES (1, 'mon');
      CREATE MATERIALIZED VIEW totals AS SELECT count(*) AS n FROM sales;
      CREATE MATERIALIZED VIEW daily DISABLE REWRITE PARTITIONED ON (day) TBLPROPERTIES ('transactional'='true')
        AS SELECT day, id FROM sales;
      INSERT INTO sales VALUES (2, 'tue');
  - { sql: SELECT * FROM totals, rows: [1] }
  - { sql: INSERT INTO totals VALUES (5), error: 10090 }
  - { sql: DELETE FROM daily, error: 10402 }
  - { sql: TRUNCATE TABLE totals, error: 10146 }
  - { sql: DROP TABLE totals, error: Cannot drop a materialized view with DROP TABLE }
  - { sql: DROP MATERIALIZED VIEW sales, error: Cannot drop a base table with DROP MATERIALIZED VIEW }
  - { sql: DROP TABLE sales, error: used by at least one materialized view }
  - { sql: ALTER TABLE totals SET TBLPROPERTIES ('rewriting.time.window'='5min'), error: rewriting.time.window }
  - { sql: ALTER MATERIALIZED VIEW sales REBUILD, error: 10412 }
  - { sql: CREATE VIEW v AS SELECT * FROM totals, error: references materialized view }
  - { sql: CREATE MATERIALIZED VIEW m AS SELECT * FROM feed, error: uses non-transactional tables }
  - { sql: SHOW MATERIALIZED VIEWS, contains: [[totals, "Yes", Manual refresh], [daily, "No", Manual refresh]] }
  - sql: REPL DUMP shop
    save: boot
  - sql: REPL LOAD shop FROM '${boot.dump_dir}'
    on: replica
  - { sql: SELECT * FROM shop.daily, on: replica, rows: [[1, mon]] }
  - sql: |
      ALTER MATERIALIZED VIEW totals REBUILD;
      ALTER MATERIALIZED VIEW daily REBUILD;
      ALTER MATERIALIZED VIEW daily ENABLE REWRITE;
      CREATE MATERIALIZED VIEW ids STORED AS TEXTFILE AS SELECT id FROM sales;
  - sql: REPL DUMP shop FROM ${boot.last_repl_id}
    save: next
  - sql: REPL LOAD shop FROM '${next.dump_dir}'
    on: replica
  - { sql: SELECT * FROM shop.totals, on: replica, rows: [2] }
  - { sql: SELECT * FROM shop.daily, on: replica, rows: [[1, mon], [2, tue]] }
  - { sql: SELECT * FROM shop.ids, on: replica, rows: [1, 2] }
  - note: On a replica rewriting is off.
    metastore: SELECT TBL_NAME, IS_REWRITE_ENABLED FROM TBLS WHERE TBL_TYPE = 'MATERIALIZED_VIEW'
    on: replica
    rows: [[totals, N], [daily, N], [ids, N]]
  - sql: DROP MATERIALIZED VIEW totals
  - sql: REPL DUMP shop FROM ${next.last_repl_id}
    save: last
  - sql: REPL LOAD shop FROM '${last.dump_dir}'
    on: replica
  - { ls: /warehouse/tablespace/managed/hive/shop.db, on: replica, rows: [daily, ids, sales] }
  - { sql: CREATE MATERIALIZED VIEW m AS SELECT 1, on: old, error: ParseException }
