name: LOAD DATA and INSERT OVERWRITE DIRECTORY move whole files
vars: { w: /warehouse/tablespace/managed/hive/d.db }
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
      CREATE TABLE acid (a INT); CREATE TABLE mm (a INT) PARTITIONED BY (p INT) STORED AS TEXTFILE;
  - { policy: dr, database: d }
  - replicate: dr
  - sql: |
      INSERT OVERWRITE LOCAL DIRECTORY '/tmp/orc' STORED AS ORC SELECT 1;
      LOAD DATA LOCAL INPATH '/tmp/orc' INTO TABLE acid;
      LOAD DATA LOCAL INPATH '/tmp/orc/000000_0' OVERWRITE INTO TABLE acid;
      LOAD DATA LOCAL INPATH '/tmp/orc' INTO TABLE acid;
      SELECT a, ROW__ID.writeid FROM acid
    rows: [[1, 2], [1, 3]]
  - { ls: "${w}/acid/base_0000002", rows: [000000_0] }
  - { sql: DELETE FROM acid WHERE ROW__ID.writeid = 3; SELECT * FROM acid, rows: [1] }
  - { put: /in/a/x.txt, text: "1\n" }
  - { put: /in/b/x.txt, text: "2\n" }
  - { sql: LOAD DATA INPATH '/in/a' INTO TABLE acid, error: does not match the file format }
  - { sql: LOAD DATA INPATH '/absent' INTO TABLE acid, error: No files matching path }
  - { sql: "LOAD DATA INPATH '/in/*/x.txt' INTO TABLE mm PARTITION (p=1); SELECT a FROM mm", rows: [1, 2] }
  - { ls: "${w}/mm/p=1/delta_0000001_0000001_0000", rows: [x.txt, x_copy_1.txt] }
  - { ls: /in/a, count: 0 }
  - replicate: dr
  - { diff: d, count: 0 }
  - sql: |
      INSERT OVERWRITE DIRECTORY '/out' ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' SELECT a, NULL FROM acid;
      dfs -cat /out/*
    rows: ['1|\N']
  - { sql: "INSERT OVERWRITE DIRECTORY '/out' STORED BY 'x.Handler' SELECT 1", error: does not emulate }
  - { sql: "INSERT OVERWRITE DIRECTORY '/orc' STORED AS ORCFILE SELECT 1 a; dfs -cat /orc/*", rows: ['ORC ["a"]', "[1]"] }
  - note: Loading a partition's own files over it would delete them.
    sql: |
      CREATE EXTERNAL TABLE e (a STRING) PARTITIONED BY (p INT); ALTER TABLE e ADD PARTITION (p=1) LOCATION '/out';
      LOAD DATA INPATH '/out' OVERWRITE INTO TABLE e PARTITION (p=1)
    error: inside the table's own directory
  - { sql: SELECT * FROM e, count: 1 }
