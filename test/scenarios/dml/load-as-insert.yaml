name: LOAD DATA inserts the rows of files that do not fit the table's layout
steps:
  - { put: /in/rain.csv, text: "5,w1\n6,w2\n" }
  - sql: |
      CREATE TABLE rain (mm INT) PARTITIONED BY (site STRING, week STRING) CLUSTERED BY (mm) INTO 2 BUCKETS
      ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE;
      LOAD DATA INPATH '/in' INTO TABLE rain PARTITION (site = 'hill', week);
      LOAD DATA INPATH '/in' OVERWRITE INTO TABLE rain PARTITION (site = 'hill', week = 'w1')
  - { sql: SELECT * FROM rain, rows: [[5, hill, w1], [5, hill, w1], [6, hill, w1], [6, hill, w2]] }
  - { ls: /in, rows: [rain.csv] }
