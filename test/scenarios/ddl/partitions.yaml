name: Partitions with odd values are written, altered and replicated
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
      CREATE TABLE acid (a INT) PARTITIONED BY (p STRING);
      CREATE TABLE mm (a INT) PARTITIONED BY (p STRING) STORED AS TEXTFILE;
      CREATE EXTERNAL TABLE ext (a INT) PARTITIONED BY (p STRING);
      INSERT INTO acid VALUES (1, 'a b'), (2, 'a\tb'), (3, 'a/b'), (4, 'a\'b'), (5, 'a#b'), (6, 'a]b'), (7, NULL), (8, '..'), (9, 'a,b%41');
      INSERT INTO mm SELECT * FROM acid; INSERT INTO ext SELECT * FROM acid;
  - sql: SHOW PARTITIONS acid
    rows: [p=.., p=__HIVE_DEFAULT_PARTITION__, p=a b, p=a%09b, p=a%23b, p=a%27b, p=a%2Fb, p=a%5Db, "p=a,b%2541"]
  - { policy: dr, database: d, external-tables: true }
  - replicate: dr
  - { diff: d, count: 0 }
  - sql: |
      INSERT INTO acid SELECT a + 10, p FROM mm; INSERT OVERWRITE TABLE mm PARTITION (p) SELECT * FROM acid;
      INSERT INTO ext SELECT * FROM mm; UPDATE acid SET a = -a; DELETE FROM acid WHERE a < -15;
      ALTER TABLE acid PARTITION (p='a/b') RENAME TO PARTITION (p='#]');
      ALTER TABLE mm DROP PARTITION (p='a\'b'); TRUNCATE TABLE mm PARTITION (p='a\tb');
      ALTER TABLE mm ADD PARTITION (p='new') PARTITION (p='newer');
      ALTER TABLE mm PARTITION (p='new') SET FILEFORMAT ORC; INSERT INTO mm PARTITION (p='new') VALUES (0);
      ALTER TABLE ext ADD PARTITION (p='far') LOCATION '/far'; ALTER TABLE ext PARTITION (p='a b') SET LOCATION '/moved';
      ALTER TABLE acid ADD COLUMNS (z INT) CASCADE;
  - replicate: dr
  - { diff: d, count: 0 }
  - { sql: "SELECT a FROM d.acid WHERE p = '#]'", on: replica, rows: [-3, -13] }
  - { sql: "SELECT a FROM d.mm WHERE p IN ('new', 'a\\tb', 'a]b')", on: replica, rows: [0, 6, 16] }
  - { sql: ALTER TABLE mm ADD PARTITION (p='new'), error: Partition already exists }
  - sql: |
      CREATE TABLE typed (a INT) PARTITIONED BY (n INT, day DATE, ok BOOLEAN, at TIMESTAMP);
      INSERT INTO typed VALUES (1, 9, '2024-01-02', true, '2024-01-02 03:04:05'), (2, 10, '2024-01-03', false, NULL);
      ALTER TABLE typed DROP PARTITION (n >= 10); SHOW PARTITIONS typed
    rows: [n=9/day=2024-01-02/ok=true/at=2024-01-02 03%3A04%3A05]
  - { sql: "ALTER TABLE typed DROP PARTITION (n='x')", error: 10248 }
  - replicate: dr
  - { diff: d, count: 0 }
  - note: DROP PARTITION orders its values as a query does, so the year 10000 is not before 2024.
    sql: |
      CREATE TABLE days (a INT) PARTITIONED BY (day DATE);
      ALTER TABLE days ADD PARTITION (day='2020-01-01') PARTITION (day='10000-01-01');
      ALTER TABLE days DROP PARTITION (day < '2024-01-01'); SHOW PARTITIONS days
    rows: [day=+10000-01-01]
