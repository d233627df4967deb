name: A table property that changes rows takes effect, or the rows are refused
clusters: { source: {}, old: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE EXTERNAL TABLE frozen (id INT) TBLPROPERTIES ('immutable'='TRUE');
      INSERT INTO frozen VALUES (1);
  - { sql: INSERT INTO frozen VALUES (2), error: 10256 }
  - { sql: INSERT OVERWRITE TABLE frozen VALUES (3); SELECT id FROM frozen, rows: [3] }
  - sql: |
      CREATE TABLE days (id INT) PARTITIONED BY (day STRING) TBLPROPERTIES ('immutable'='true');
      INSERT INTO days PARTITION (day='mon') VALUES (1);
      INSERT INTO days PARTITION (day='tue') VALUES (2);
  - { sql: INSERT INTO days PARTITION (day='mon') VALUES (3), error: 10256 }
  - { sql: "INSERT INTO days PARTITION (day) VALUES (3, 'wed')", error: 10256 }
  - { sql: DELETE FROM days, error: 10256 }

  - sql: |
      CREATE EXTERNAL TABLE gauges (level INT) STORED AS PARQUET;
      INSERT INTO gauges VALUES (14);
      ALTER TABLE gauges CHANGE level height INT;
  - { sql: SELECT height FROM gauges, rows: [[null]] }
  - { sql: SET parquet.column.index.access=true; SELECT height FROM gauges, rows: [14] }
  - { sql: RESET; SELECT height FROM gauges, rows: [[null]] }
  - sql: ALTER TABLE gauges SET TBLPROPERTIES ('parquet.column.index.access'='true')
  - { sql: SELECT height FROM gauges, rows: [14] }

  - sql: |
      CREATE EXTERNAL TABLE logs (level STRING, line STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ' ';
      INSERT INTO logs VALUES ('WARN', 'disk is full');
  - { sql: SELECT line FROM logs, rows: [disk] }
  - sql: ALTER TABLE logs SET SERDEPROPERTIES ('serialization.last.column.takes.rest'='true')
  - { sql: SELECT line FROM logs, rows: [disk is full] }

  - sql: ALTER TABLE logs SET SERDEPROPERTIES ('serialization.encoding'='GBK')
  - { sql: SELECT line FROM logs, error: does not emulate the rows of a table with the property serialization.encoding }
  - sql: EXPORT TABLE logs TO '/exports/logs'; IMPORT EXTERNAL TABLE copied FROM '/exports/logs'
  - { sql: SELECT line FROM copied, error: serialization.encoding }
  - sql: ALTER TABLE logs SET TBLPROPERTIES ('serialization.encoding'='utf-8')
  - { sql: SELECT level FROM logs, rows: [WARN] }
  - sql: CREATE TABLE packed (id INT) TBLPROPERTIES ('orc.compress'='GZIP')
  - { sql: INSERT INTO packed VALUES (1), error: orc.compress }
  - sql: CREATE EXTERNAL TABLE stamps (at TIMESTAMP) TBLPROPERTIES ('timestamp.formats'='millis')
  - { sql: INSERT INTO stamps VALUES (NULL), error: timestamp.formats }

  - sql: CREATE TABLE kept (id INT) TBLPROPERTIES ('PROTECT_MODE'='NO_DROP')
  - { sql: "CREATE TABLE kept (id INT) TBLPROPERTIES ('PROTECT_MODE'='NO_DROP')", on: old, error: PROTECT_MODE }
  - { sql: CREATE TABLE kept (id INT), on: old }
  - { sql: "ALTER TABLE kept SET TBLPROPERTIES ('PROTECT_MODE'='OFFLINE')", on: old, error: PROTECT_MODE }

  - note: DROP DATABASE drops each table as DROP TABLE does.
    sql: |
      CREATE DATABASE scratch;
      CREATE TABLE scratch.gone (id INT) TBLPROPERTIES ('auto.purge'='true');
      CREATE TABLE scratch.trashed (id INT);
      DROP DATABASE scratch CASCADE;
  - { ls: /user/hive/.Trash/Current/warehouse/tablespace/managed/hive/scratch.db, rows: [trashed] }
