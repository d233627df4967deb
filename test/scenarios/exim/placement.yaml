name: IMPORT puts files where its clauses say, from any cluster
clusters:
  source:
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: {}
steps:
  - sql: |
      CREATE TABLE a AS SELECT 1 AS id;
      CREATE TABLE b (id INT) PARTITIONED BY (y INT, m INT);
      INSERT INTO b VALUES (1, 2018, 1), (2, 2019, 1), (3, 2019, 2);
      EXPORT TABLE a TO '/out/a';
      EXPORT TABLE b PARTITION (y=2019) TO '/out/b';
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: "IMPORT TABLE one PARTITION (y=2019, m=2) FROM '/out/b'" }
  - { metastore: "SELECT EVENT_TYPE, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID > ${before} AND TBL_NAME IS NOT NULL AND EVENT_TYPE NOT LIKE '%ALTER%' AND EVENT_TYPE NOT LIKE '%STAT%' ORDER BY EVENT_ID", rows: [[CREATE_TABLE, one], [ADD_PARTITION, one], [INSERT, one]] }
  - { sql: "IMPORT TABLE one PARTITION (y=2019, m=1) FROM '/out/b' LOCATION '/else'" }
  - { sql: SELECT * FROM one, rows: [[2, 2019, 1], [3, 2019, 2]] }
  - { cat: /else/y=2019/m=1/000000_0, rows: [2] }
  - { sql: IMPORT TABLE placed FROM '/out/a' LOCATION '/data/placed' }
  - { cat: /data/placed/000000_0, rows: [1] }
  - note: "EXTERNAL without a LOCATION copies nothing."
  - sql: |
      IMPORT EXTERNAL TABLE over_a FROM '/out/a';
      IMPORT EXTERNAL TABLE over_b FROM '/out/b';
  - { put: /out/a/data/more, text: "5\n" }
  - { put: /out/b/y=2019/m=1/more, text: "6\n" }
  - { sql: SELECT id FROM over_a UNION ALL SELECT id FROM over_b, rows: [1, 5, 2, 3, 6] }
  - { sql: DROP TABLE over_a }
  - note: "The replica is strict, so a plain table becomes external there."
  - { sql: "IMPORT FROM 'hdfs://source:8020/out/a'", on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1, 5] }
  - { metastore: "SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'", on: replica, rows: [[a, EXTERNAL_TABLE, null]] }
  - { sql: "CREATE TABLE b (id INT) PARTITIONED BY (y INT, m INT) STORED AS TEXTFILE", on: replica }
  - { sql: "EXPORT TABLE b TO 'hdfs://replica:8020/in/b'" }
  - { sql: IMPORT FROM '/in/b'; SELECT id FROM b, on: replica, rows: [1, 2, 3] }
  - { disconnect: [source, replica] }
  - { sql: "IMPORT TABLE c FROM 'hdfs://source:8020/out/a'", on: replica, error: the network is cut }
  - { sql: SHOW TABLES, on: replica, rows: [a, b] }
