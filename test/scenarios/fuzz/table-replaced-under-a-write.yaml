name: A write without locks does not land on another table of the same name
steps:
  - sql: |
      CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p STRING) TBLPROPERTIES ('external.table.purge'='true');
      INSERT INTO t PARTITION (p='a') VALUES (1);
  - { sql: INSERT INTO t PARTITION (p='b') VALUES (2), as: insert, hold: write.log }
  - { sql: TRUNCATE TABLE t PARTITION (p='a'), as: truncate, hold: truncate.log }
  - sql: |
      ALTER TABLE t RENAME TO u;
      CREATE TABLE t (id INT);
  - { continue: insert, error: 10001 }
  - { continue: truncate, error: 10001 }
  - { metastore: SELECT PART_NAME FROM PARTITIONS, rows: [p=a] }
