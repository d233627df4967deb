name: Creating, writing and reading an ACID table logs a known list of events, which loads twice
about: >-
  Hive's testOpenTxnEvent has one metastore for both sides, as here, and counts 22 where this lists 20. By its source, it
  also runs an EXPLAIN before the load, which opens and commits a transaction (2 more). Its dump sets the
  rename guard after reading its event id, unlike ours (1 more; see R4). And its count misses the
  CREATE_TABLE, which is filed under the database's name in mixed case (1 fewer).
clusters: { both: {} }
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - { sql: REPL DUMP shop, save: first }
  - sql: REPL LOAD copy FROM '${first.dump_dir}'
  - { sql: REPL STATUS copy, rows: ["${first.last_repl_id}"] }
  - sql: |
      USE shop;
      CREATE TABLE sales (id INT, amount INT) PARTITIONED BY (day DATE) CLUSTERED BY (id) INTO 4 BUCKETS;
      SHOW TABLES;
      INSERT INTO sales PARTITION (day = '2020-01-01') VALUES (7, 70);
      SELECT id FROM sales;
  - { sql: "REPL DUMP shop FROM ${first.last_repl_id}", save: second }
  - metastore: >-
      SELECT EVENT_TYPE FROM NOTIFICATION_LOG
      WHERE EVENT_ID > ${first.last_repl_id} AND coalesce(DB_NAME, 'shop') = 'shop' ORDER BY EVENT_ID
    rows: [
        OPEN_TXN, ALTER_DATABASE, COMMIT_TXN, # REPL DUMP
        OPEN_TXN, COMMIT_TXN, # REPL LOAD
        OPEN_TXN, COMMIT_TXN, # REPL STATUS
        OPEN_TXN, CREATE_TABLE, COMMIT_TXN,
        OPEN_TXN, ALLOC_WRITE_ID_EVENT, ADD_PARTITION, ALTER_PARTITION, UPDATE_PART_COL_STAT_EVENT, COMMIT_TXN,
        OPEN_TXN, COMMIT_TXN, # SELECT
        OPEN_TXN, COMMIT_TXN, # REPL DUMP
      ]
  - repeat: 2
    steps:
      - sql: REPL LOAD copy FROM '${second.dump_dir}'
      - { sql: REPL STATUS copy, rows: ["${second.last_repl_id}"] }
      - { sql: SELECT id FROM copy.sales, rows: [7] }
