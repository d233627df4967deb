name: Compacting a text table keeps the fields that REPLACE COLUMNS has hidden, so both clusters show them again
steps:
  - sql: |
      CREATE DATABASE s;
      CREATE TABLE s.t (id INT, a INT, b STRING, c INT) STORED AS TEXTFILE;
      CREATE TABLE s.p (id INT, a INT, b STRING, c INT) PARTITIONED BY (day INT) STORED AS TEXTFILE;
      INSERT INTO s.t VALUES (1, 2, NULL, 4);
      INSERT INTO s.t VALUES (5, NULL, NULL, NULL);
      INSERT INTO s.p PARTITION (day = 1) VALUES (1, 2, NULL, 4);
      INSERT INTO s.p PARTITION (day = 1) VALUES (5, NULL, NULL, NULL);
  - { policy: dr, database: s }
  - replicate: dr
  - sql: |
      ALTER TABLE s.t REPLACE COLUMNS (id INT);
      ALTER TABLE s.p REPLACE COLUMNS (id INT);
      ALTER TABLE s.t COMPACT 'major' AND WAIT;
      ALTER TABLE s.p PARTITION (day = 1) COMPACT 'major' AND WAIT;
      ALTER TABLE s.t ADD COLUMNS (a INT, b STRING, c INT);
      ALTER TABLE s.p ADD COLUMNS (a INT, b STRING, c INT);
  - replicate: dr
  - { sql: "SELECT id, a, c FROM s.t", rows: [[1, 2, 4], [5, null, null]] }
  - { sql: "SELECT id, a, c FROM s.p", rows: [[1, 2, 4], [5, null, null]] }
  - advance: 1m
  - { metastore: SELECT CC_TABLE FROM COMPLETED_COMPACTIONS WHERE CC_STATE = 's', rows: [p, t] }
