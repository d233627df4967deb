name: sys and information_schema show the metastore to queries
clusters: { source: {}, old: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE DATABASE shop;
      CREATE TABLE shop.items (id BIGINT CONSTRAINT item_key PRIMARY KEY DISABLE, price DECIMAL(6,2), code CHAR(3));
      INSERT INTO shop.items VALUES (9007199254740993, 1.50, 'tea');
      CREATE EXTERNAL TABLE shop.scans (id INT) PARTITIONED BY (day STRING) LOCATION '/feeds/scans';
      INSERT INTO shop.scans VALUES (1, 'mon');
      CREATE VIEW shop.cheap AS SELECT id FROM shop.items;
  - sql: |
      SELECT t.tbl_name, t.is_rewrite_enabled, s.location
      FROM sys.tbls t JOIN sys.dbs d ON t.db_id = d.db_id JOIN sys.sds s ON t.sd_id = s.sd_id
      WHERE d.name = 'shop' AND t.tbl_type = 'EXTERNAL_TABLE'
    rows: [[scans, false, "hdfs://source:8020/feeds/scans"]]
  - sql: USE sys
  - { sql: SHOW TABLES LIKE 'tb*', rows: [tbls] }
  - { sql: DESCRIBE sys.cds, rows: [[cd_id, bigint, ""]] }
  - { sql: SELECT long_high_value FROM tab_col_stats WHERE column_name = 'id', rows: ["9007199254740993"] }
  - sql: SELECT part_name, num_rows FROM partitions p JOIN partition_stats_view v ON p.part_id = v.part_id
    rows: [[day=mon, 1]]
  - sql: |
      SELECT constraint_name, column_name
      FROM key_constraints k JOIN columns_v2 c ON k.parent_cd_id = c.cd_id AND k.parent_integer_idx = c.integer_idx
    rows: [[item_key, id]]
  - note: Every other table can be read too.
    sql: |
      SELECT * FROM bucketing_cols;
      SELECT * FROM cds;
      SELECT * FROM database_params;
      SELECT * FROM funcs;
      SELECT * FROM part_col_stats;
      SELECT * FROM partition_key_vals;
      SELECT * FROM partition_keys;
      SELECT * FROM sd_params;
      SELECT * FROM sequence_table;
      SELECT * FROM serde_params;
      SELECT * FROM serdes;
      SELECT * FROM skewed_col_names;
      SELECT * FROM skewed_string_list_values;
      SELECT * FROM skewed_values;
      SELECT * FROM sort_cols;
      SELECT * FROM table_stats_view;
      SELECT * FROM table_params;
      SELECT * FROM partition_params;
  - note: A hand edit of the backend shows at once.
    metastore: UPDATE TBLS SET OWNER = 'etl' WHERE TBL_NAME = 'items'
  - { sql: SELECT tbl_name FROM tbls WHERE owner = 'etl', rows: [items] }
  - { metastore: SELECT * FROM AUX_TABLE, rows: [] }
  - { sql: SELECT schema_name FROM information_schema.schemata, rows: [default, shop] }
  - sql: SELECT table_name, table_type FROM information_schema.tables
    rows: [[items, BASE_TABLE], [scans, BASE_TABLE], [cheap, VIEW]]
  - { sql: "SELECT view_definition, is_updatable FROM information_schema.views", rows: [[SELECT id FROM shop.items, false]] }
  - sql: |
      SELECT column_name, ordinal_position, numeric_precision, numeric_scale, character_maximum_length
      FROM information_schema.columns WHERE table_name = 'items'
    rows: [[id, 0, 19, null, null], [price, 1, 6, 2, null], [code, 2, null, null, 3]]
  - { sql: SELECT * FROM tbl_privs, error: does not emulate the table sys.tbl_privs }
  - { sql: DROP TABLE tbls, error: does not emulate }
  - { sql: INSERT INTO cds VALUES (1), error: does not emulate }
  - { sql: CREATE TABLE mine (id INT), error: does not emulate }
  - { sql: SELECT * FROM sys.tbls, on: old, error: 10001 }
  - note: A user's own database of that name hides it.
    sql: CREATE DATABASE sys; SHOW TABLES
    rows: []
