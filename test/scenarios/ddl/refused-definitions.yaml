name: Definitions and changes that Hive refuses
steps:
  - sql: |
      CREATE TABLE sales (id INT CONSTRAINT has_id NOT NULL, item STRING);
      CREATE EXTERNAL TABLE feed (id INT) PARTITIONED BY (day STRING);
      INSERT INTO feed VALUES (1, 'mon');
  - { sql: CREATE TABLE t (id INT CONSTRAINT has_id NOT NULL), error: Constraint name already exists }
  - { sql: CREATE TABLE t (id INT CHECK (max(id) > 0)), error: 10326 }
  - { sql: ALTER TABLE sales SET TBLPROPERTIES ('external'='true'), error: has constraints enabled }
  - { sql: ALTER TABLE sales CHANGE id id INT FIRST, error: 10311 }
  - { sql: ALTER TABLE feed SET LOCATION 'feeds/new', error: 10244 }
  - { sql: ALTER TABLE feed SET LOCATION 'hdfs://nowhere:8020/feeds', error: Cannot connect to namenode }
  - sql: CREATE EXTERNAL TABLE t (id INT) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
    error: input.regex
  - sql: |
      CREATE EXTERNAL TABLE t (line STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.contrib.serde2.RegexSerDe'
        WITH SERDEPROPERTIES ('input.regex'='([a-z')
    error: PatternSyntaxException
  - sql: CREATE TABLE t (id INT PRIMARY KEY DISABLE, CONSTRAINT own FOREIGN KEY (id) REFERENCES t (id) DISABLE)
    error: Cannot be both foreign key and primary
  - { sql: ALTER TABLE feed DROP PARTITION (day > '__HIVE_DEFAULT_PARTITION__'), error: default partition spec }
  - { sql: TRUNCATE TABLE sales COLUMNS (item), error: 10237 }
  - { sql: TRUNCATE TABLE feed, error: 10146 }
  - sql: TRUNCATE TABLE feed FORCE
  - { sql: SELECT * FROM feed, rows: [] }
