name: An Avro table takes its columns from its schema
steps:
  - put: /schemas/t.avsc
    text: '{"type":"record","name":"t","fields":[{"name":"Id","type":"long","doc":"key"},{"name":"s","type":["null","string"]}]}'
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
      CREATE TABLE t STORED AS AVRO TBLPROPERTIES ('avro.schema.url'='hdfs://source:8020/schemas/t.avsc');
      INSERT INTO t VALUES (1, 'x'); CREATE TABLE copy LIKE t; INSERT INTO copy SELECT * FROM t; DESCRIBE t
    rows: [[id, bigint, key], [s, string, ""]]
  - { sql: CREATE TABLE bad STORED AS AVRO TBLPROPERTIES ('avro.schema.url'='/absent'), error: does not exist }
  - { sql: CREATE TABLE bad STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='oops'), error: not JSON }
  - { policy: dr, database: d }
  - replicate: dr
  - { sql: SELECT * FROM d.copy, on: replica, rows: [[1, x]] }
  - { diff: d, count: 0 }
