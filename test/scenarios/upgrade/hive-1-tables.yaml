name: What Hive 1.2 does to tables, where Hive 3 does otherwise
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE TABLE own (id INT, tags ARRAY<STRING>) LOCATION '/data/own';
      ALTER TABLE own RENAME TO moved;
      INSERT INTO moved SELECT 1, array('a');
      ALTER TABLE moved ADD COLUMNS (note STRING);
  - { sql: SELECT INPUT__FILE__NAME FROM moved, rows: ["hdfs://source:8020/apps/hive/warehouse/moved/000000_0"] }
  - { sql: DELETE FROM moved, error: does not use an AcidOutputFormat or is not bucketed }
  - { sql: "ALTER TABLE moved SET TBLPROPERTIES ('EXTERNAL'='true')", error: only 'TRUE' makes a table external }

  - note: With the check on, any primitive type may still become any other.
    sql: |
      SET hive.metastore.disallow.incompatible.col.type.changes=true;
      ALTER TABLE moved CHANGE note note BOOLEAN;
  - { sql: ALTER TABLE moved CHANGE tags tags ARRAY<INT>, error: types incompatible }

  - sql: |
      CREATE EXTERNAL TABLE gauges (level INT) PARTITIONED BY (p INT) LOCATION '/landing/gauges'
        TBLPROPERTIES ('external.table.purge'='true');
      INSERT INTO gauges PARTITION (p=1) VALUES (14);
      ALTER TABLE gauges DROP PARTITION (p=1);
      ALTER TABLE gauges ADD PARTITION (p=1);
  - { sql: TRUNCATE TABLE gauges, error: 10146 }
  - { sql: SELECT level FROM gauges, rows: [14] }
  - note: CREATE TABLE AS SELECT replaces the files at its location.
    sql: CREATE TABLE over_it LOCATION '/landing/gauges/p=1' AS SELECT 15 AS level
  - { sql: SELECT level FROM gauges, rows: [15] }

  - sql: CREATE TABLE blank AS SELECT 1 AS id, NULL AS nothing
  - { sql: DESCRIBE blank, rows: [{ data_type: int }, { data_type: void }] }
  - { sql: SELECT * FROM blank, rows: [[1, null]] }
  - { sql: CREATE TABLE packed STORED AS ORC AS SELECT NULL AS nothing, error: Unknown primitive type VOID }

  - sql: CREATE DATABASE dw; ALTER DATABASE dw SET OWNER USER etl
  - { upgrade: source, to: hdp-3.1.5 }
  - note: The upgrade makes an external directory for each database, and gives it to the database's owner.
    sql: dfs -ls /warehouse/tablespace/external/hive
    contains: ["drwxr-xr-x   - etl hadoop          0 2020-01-01 00:00 /warehouse/tablespace/external/hive/dw.db"]
