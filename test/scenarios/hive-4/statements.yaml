name: Hive 4's DDL, SHOW statements and functions, where they differ from HDP 3.1's
clusters:
  source: { version: hive-4.0 }
steps:
  - sql: |
      CREATE TABLE t (z INT, a INT) PARTITIONED BY (p INT) TBLPROPERTIES ('orc.compress'='SNAPPY');
      ALTER TABLE t ADD PARTITION (p=1);
      ALTER TABLE t SET OWNER USER ann;
      ALTER TABLE t TOUCH;
      ALTER TABLE t SET TBLPROPERTIES ('team'='dr');
      ALTER TABLE t DROP PARTITION (p=1);
  - { metastore: SELECT NWI_NEXT FROM NEXT_WRITE_ID, rows: [[4]] }
  - { sql: TRUNCATE t }
  - { sql: SHOW COLUMNS IN t, rows: [[z], [a], [p]] }
  - sql: |
      CREATE TABLE u LIKE t;
      SHOW TBLPROPERTIES u ('orc.compress');
    rows: [["Table default.u does not have property: orc.compress", null]]
  - sql: ALTER TABLE t RENAME TO u
    error: return code 40013 from org.apache.hadoop.hive.ql.ddl.DDLTask. Unable to alter table
  - { sql: SHOW PARTITIONS nothing, error: 10001 }

  - note: An empty directory has accurate statistics, and one with files has none.
    sql: |
      CREATE EXTERNAL TABLE e (id INT) LOCATION '/data/e';
      SHOW TBLPROPERTIES e ('numRows');
    rows: [[numRows, "0"]]
  - { sql: SHOW TBLPROPERTIES e ('discover.partitions'), rows: [["Table default.e does not have property: discover.partitions", null]] }
  - sql: |
      CREATE EXTERNAL TABLE f (id INT);
      INSERT INTO f VALUES (1);
      DROP TABLE f;
      CREATE EXTERNAL TABLE f (id INT);
      SHOW TBLPROPERTIES f ('numRows');
    rows: [["Table default.f does not have property: numRows", null]]

  - sql: >-
      SELECT nvl(NULL, NULL, 3), unix_timestamp('1970-01-02'), unix_timestamp('1970-01-02 x'),
      unix_timestamp('02/01/1970', 'dd/MM/yyyy'), date_format('2024-02-29', 'EEE d MMM'), datediff('2024-01-01', '2023-02-29')
    rows: [[3, 86400, null, 86400, Thu 29 Feb, null]]
  - { sql: "SELECT DATE '2023-03-02' IN ('2023-02-30'), '2023-02-30' IN ('2023-02-30')", rows: [[null, true]] }
  - { sql: SELECT DATE '2023-02-30', error: Unable to convert time literal }
  - { sql: SELECT CAST(current_timestamp AS BIGINT), error: Casting DATE/TIMESTAMP types to NUMERIC is prohibited }
  - sql: SELECT x, rank() OVER (ORDER BY x DESC) FROM (SELECT 1 AS x UNION ALL SELECT NULL) s
    rows: [[null, 1], [1, 2]]
  - { sql: "SELECT compute_stats(1, 'hll')", error: 10011 }
