name: Changes of bucketing, skew, partition columns and statistics reach the replica
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE sales (id INT, item STRING, sold DATE) PARTITIONED BY (day STRING, hour INT) STORED AS TEXTFILE;
      INSERT INTO sales VALUES (1, 'tea', NULL, '7', 1), (2, 'jam', NULL, '7', 2), (3, 'oat', NULL, '8', 1);
  - sql: REPL DUMP shop
    save: boot
  - sql: REPL LOAD shop FROM '${boot.dump_dir}'
    on: replica
  - { sql: ALTER TABLE sales INTO 4 BUCKETS, error: 10145 }
  - { sql: ALTER TABLE sales CLUSTERED BY (id) INTO 0 BUCKETS, error: 10037 }
  - { sql: ALTER TABLE sales CLUSTERED BY (nope) INTO 2 BUCKETS, error: 10002 }
  - { sql: ALTER TABLE sales NOT STORED AS DIRECTORIES, error: 10196 }
  - { sql: ALTER TABLE sales PARTITION (day='7') NOT SORTED, error: 10299 }
  - { sql: ALTER TABLE sales PARTITION (day='7') ADD COLUMNS (x INT) CASCADE, error: 10300 }
  - { sql: ALTER TABLE sales PARTITION COLUMN (day DATE), error: while checking type conversion }
  - { sql: ALTER TABLE sales PARTITION COLUMN (week INT), error: 10002 }
  - { sql: ALTER TABLE sales UPDATE COLUMNS, error: already handled by HMS }
  - { sql: ALTER TABLE sales UPDATE STATISTICS SET ('numFiles'='1'), error: the only valid keys }
  - { sql: ALTER TABLE sales UPDATE STATISTICS SET ('numRows'='many'), error: failed with value many }
  - { sql: ALTER TABLE sales UPDATE STATISTICS FOR COLUMN id SET ('avgColLen'='1'), error: Unknown stat }
  - { sql: ALTER TABLE sales UPDATE STATISTICS FOR COLUMN id SET ('lowValue'='x'), error: NumberFormatException }
  - sql: |
      ALTER TABLE sales CLUSTERED BY (id) SORTED BY (item DESC) INTO 2 BUCKETS;
      ALTER TABLE sales INTO 4 BUCKETS;
      ALTER TABLE sales NOT SORTED;
      ALTER TABLE sales SKEWED BY (item) ON ('tea') STORED AS DIRECTORIES;
      ALTER TABLE sales NOT STORED AS DIRECTORIES;
      ALTER TABLE sales PARTITION (day='7') CHANGE item item VARCHAR(9);
      ALTER TABLE sales PARTITION COLUMN (day INT);
      ALTER TABLE sales PARTITION (day=8, hour=1) UPDATE STATISTICS SET ('numRows'='900');
      ALTER TABLE sales PARTITION (day=8, hour=1) UPDATE STATISTICS FOR COLUMN sold
        SET ('numDVs'='7', 'lowValue'='1970-01-03', 'highValue'='9');
  - sql: REPL DUMP shop FROM ${boot.last_repl_id}
    save: next
  - sql: REPL LOAD shop FROM '${next.dump_dir}'
    on: replica
  - { sql: SELECT day + 1 FROM shop.sales, on: replica, rows: [8, 8, 9] }
  - sql: SHOW CREATE TABLE shop.sales
    on: replica
    contains: [INTO 4 BUCKETS, SKEWED BY (item)]
    lacks: ["SORTED BY ( ", "  STORED AS DIRECTORIES"]
  - { sql: "DESCRIBE shop.sales PARTITION (day=7, hour=2)", on: replica, contains: [{ data_type: varchar(9) }] }
  - { sql: "DESCRIBE shop.sales PARTITION (day=8, hour=1)", on: replica, lacks: [{ data_type: varchar(9) }] }
  - { metastore: SELECT PARAM_VALUE FROM PARTITION_PARAMS WHERE PARAM_KEY = 'numRows', on: replica, contains: [900] }
  - metastore: SELECT LONG_LOW_VALUE, LONG_HIGH_VALUE FROM PART_COL_STATS WHERE NUM_DISTINCTS = 7
    on: replica
    rows: [[2, 9]]
  - sql: |
      ALTER TABLE sales NOT CLUSTERED;
      ALTER TABLE sales NOT SKEWED;
  - sql: REPL DUMP shop FROM ${next.last_repl_id}
    save: last
  - sql: REPL LOAD shop FROM '${last.dump_dir}'
    on: replica
  - { sql: SHOW CREATE TABLE shop.sales, on: replica, lacks: [INTO 4 BUCKETS, SKEWED BY (item)] }
