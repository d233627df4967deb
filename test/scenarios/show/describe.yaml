name: DESCRIBE and SHOW TABLE EXTENDED have Hive's layout
steps:
  - sql: |
      CREATE DATABASE d COMMENT 'sales' LOCATION '/d' WITH DBPROPERTIES ('b'='2', 'a'='1'); USE d;
      CREATE TABLE t (id INT NOT NULL COMMENT 'key', s STRUCT<x:INT>) PARTITIONED BY (p STRING) STORED AS TEXTFILE;
      INSERT INTO t PARTITION (p='x') (id) VALUES (1);
  - { sql: DESCRIBE DATABASE d, rows: [[d, sales, "hdfs://source:8020/d", hive, USER, ""]] }
  - { sql: DESCRIBE DATABASE EXTENDED d, rows: [{ parameters: "{a=1, b=2}" }] }
  - sql: DESCRIBE t
    rows:
      - [id, int, key]
      - [s, "struct<x:int>", ""]
      - [p, string, ""]
      - ["", null, null]
      - ["# Partition Information", null, null]
      - ["# col_name", data_type, comment]
      - [p, string, ""]
  - { sql: DESCRIBE t s, rows: [[x, int, from deserializer]] }
  - { sql: DESCRIBE FORMATTED t id, contains: [{ col_name: data_type, data_type: int }] }
  - sql: DESCRIBE FORMATTED t
    contains:
      - ["# Detailed Table Information", null, null]
      - ["CreateTime:         ", Wed Jan 01 00:00:00 UTC 2020, null]
      - ["Location:           ", "hdfs://source:8020/d/t", null]
      - ["", transactional_properties, "insert_only         "]
      - ["# Not Null Constraints", null, null]
  - sql: DESCRIBE FORMATTED t PARTITION (p='x')
    contains: [["Location:           ", "hdfs://source:8020/d/t/p=x", null]]
  - { sql: DESCRIBE EXTENDED t PARTITION (p='x'), contains: [{ col_name: Detailed Partition Information }] }
  - sql: SHOW TABLE EXTENDED LIKE t PARTITION (p='x')
    contains:
      - location:hdfs://source:8020/d/t/p=x
      - "columns:struct columns { i32 id, struct<x:i32> s}"
      - totalNumberFiles:1
      - totalFileSize:5
  - { sql: DESCRIBE t PARTITION (p='y'), error: 10006 }
  - { sql: DESCRIBE t absent, error: 10002 }
  - { sql: DESCRIBE absent, error: 10001 }
  - { sql: DESCRIBE DATABASE absent, error: 10072 }
