name: TRUNCATE takes a partial spec, FORCE and columns
steps:
  - sql: |
      CREATE DATABASE sea;
      USE sea;
      CREATE EXTERNAL TABLE tides (cm INT, note STRING) PARTITIONED BY (port STRING, day INT) STORED AS RCFILE;
      INSERT INTO tides VALUES (1, 'a', 'north', 1), (2, 'b', 'south', 1), (3, 'c', 'south', 2)
  - { sql: "TRUNCATE TABLE tides PARTITION (port, day = 1)", error: 10146 }
  - sql: |
      TRUNCATE TABLE tides PARTITION (port, day = 1) FORCE;
      TRUNCATE TABLE tides PARTITION (port = 'south', day = 2) COLUMNS (note) FORCE
  - { sql: SELECT * FROM tides, rows: [[3, null, south, 2]] }
  - { sql: TRUNCATE TABLE tides COLUMNS (note) FORCE, error: needs a full partition spec }
  - { sql: "TRUNCATE TABLE tides PARTITION (port = 'south', day = 2) COLUMNS (day) FORCE", error: 10002 }
  - sql: CREATE TABLE ships (id INT)
  - { sql: TRUNCATE TABLE ships COLUMNS (id), error: 10237 }
