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
