name: A write on the replica that takes rows from the source's table is reported
steps:
  - sql: |
      CREATE DATABASE s;
      CREATE EXTERNAL TABLE s.t (id INT) PARTITIONED BY (p INT) LOCATION '/data/t';
      INSERT INTO s.t VALUES (1, 1), (2, 2), (3, 3), (4, 4);
  - sql: |
      CREATE TABLE own (id INT);
      CREATE EXTERNAL TABLE e (id INT) PARTITIONED BY (p INT);
      ALTER TABLE e ADD
        PARTITION (p = 1) LOCATION 'hdfs://source:8020/data/t/p=1'
        PARTITION (p = 2) LOCATION 'hdfs://source:8020/data/t/p=2'
        PARTITION (p = 3) LOCATION 'hdfs://source:8020/data/t/p=3';
    on: replica
  - note: Reading the source's files harms nothing, and nor does adding to them.
    sql: INSERT OVERWRITE TABLE own SELECT id FROM e; INSERT INTO e PARTITION (p = 1) VALUES (5)
    on: replica
  - sql: FROM own INSERT INTO e PARTITION (p = 1) SELECT id INSERT OVERWRITE TABLE own SELECT id
    on: replica
  - note: The source may overwrite its own table, although the replica reads the files.
    sql: INSERT OVERWRITE TABLE s.t PARTITION (p = 2) VALUES (20); ALTER TABLE s.t ADD PARTITION (p = 5)
  - note: An empty directory has nothing to lose.
    sql: INSERT OVERWRITE DIRECTORY 'hdfs://source:8020/data/t/p=5' SELECT 10
    on: replica
  - { sql: "LOAD DATA INPATH 'hdfs://source:8020/data/t/p=5' INTO TABLE e PARTITION (p = 8)", on: replica, breaks: [contained] }
  - { sql: INSERT OVERWRITE TABLE e PARTITION (p = 1) VALUES (6), on: replica, breaks: [contained] }
  - sql: FROM own INSERT INTO e PARTITION (p = 9) SELECT id INSERT OVERWRITE TABLE e PARTITION (p = 2) SELECT 7 WHERE id = 1
    on: replica
    breaks: [contained]
  - { put: /landing/rows, text: "8\n", on: replica }
  - { sql: LOAD DATA INPATH '/landing/rows' OVERWRITE INTO TABLE e PARTITION (p = 3), on: replica, breaks: [contained] }
  - { sql: "INSERT OVERWRITE DIRECTORY 'hdfs://source:8020/data/t/p=4' SELECT 9", on: replica, breaks: [contained] }
  - { sql: SELECT id FROM s.t, rows: [6, 7, 8, 9] }
