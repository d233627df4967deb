name: A DROP on the replica that deletes the source's files is reported
steps:
  - sql: |
      CREATE DATABASE s;
      CREATE TABLE s.t (id INT) PARTITIONED BY (p INT);
      INSERT INTO s.t PARTITION (p = 1) VALUES (1);
  - note: Without a purge, the files stay.
    sql: |
      CREATE EXTERNAL TABLE e (line STRING) LOCATION 'hdfs://source:8020/warehouse/tablespace/managed/hive/s.db/t';
      DROP TABLE e;
    on: replica
  - sql: |
      CREATE EXTERNAL TABLE e (line STRING) LOCATION 'hdfs://source:8020/warehouse/tablespace/managed/hive/s.db/t'
        TBLPROPERTIES ('external.table.purge'='true');
    on: replica
  - { sql: DROP TABLE e, on: replica, breaks: [contained] }
  - sql: INSERT INTO s.t PARTITION (p = 2) VALUES (2); INSERT INTO s.t PARTITION (p = 3) VALUES (3)
  - sql: |
      CREATE EXTERNAL TABLE e (line STRING) PARTITIONED BY (p INT) TBLPROPERTIES ('external.table.purge'='true');
      ALTER TABLE e ADD
        PARTITION (p = 2) LOCATION 'hdfs://source:8020/warehouse/tablespace/managed/hive/s.db/t/p=2'
        PARTITION (p = 3) LOCATION 'hdfs://source:8020/warehouse/tablespace/managed/hive/s.db/t/p=3';
    on: replica
  - note: How the statement is spelled makes no difference.
    sql: |
      ALTER TABLE default . e -- It has expired.
      DROP PARTITION (p = 2)
    on: replica
    breaks: [contained]
  - { sql: TRUNCATE TABLE e, on: replica, breaks: [contained] }
