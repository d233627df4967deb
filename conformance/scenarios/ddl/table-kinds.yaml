name: Which kind of table CREATE TABLE gives
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE by_default (id INT)
  - sql: CREATE TABLE as_orc (id INT) STORED AS ORC
  - sql: CREATE TABLE as_text (id INT) STORED AS TEXTFILE
  - sql: CREATE TABLE as_parquet (id INT) STORED AS PARQUET
  - sql: CREATE TABLE as_sequence (id INT) STORED AS SEQUENCEFILE
  - sql: CREATE TABLE as_rc (id INT) STORED AS RCFILE
  - sql: CREATE TABLE as_avro (id INT) STORED AS AVRO
  - { sql: CREATE TABLE as_json (id INT) STORED AS JSONFILE, error: Unrecognized file format in STORED AS clause }
  - sql: CREATE TABLE delimited (id INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
  - sql: CREATE TABLE bucketed (id INT) CLUSTERED BY (id) INTO 4 BUCKETS
  - sql: CREATE TABLE in_order (id INT) CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS
  - sql: CREATE TABLE appended (id INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')
  - sql: CREATE TABLE shouted (id INT) TBLPROPERTIES ('TRANSACTIONAL'='TRUE')
  - sql: CREATE TABLE placed (id INT) LOCATION '/data/placed'
  - sql: CREATE EXTERNAL TABLE outside (id INT) LOCATION '/data/outside'
  - sql: CREATE TABLE IF NOT EXISTS by_default (other STRING) STORED AS TEXTFILE
  - sql: SHOW TBLPROPERTIES by_default ('transactional_properties')
  - sql: SHOW TBLPROPERTIES as_orc ('transactional_properties')
  - sql: SHOW TBLPROPERTIES as_text ('transactional_properties')
  - sql: SHOW TBLPROPERTIES as_parquet ('transactional_properties')
  - sql: SHOW TBLPROPERTIES as_avro ('transactional_properties')
  - sql: SHOW TBLPROPERTIES delimited ('transactional_properties')
  - sql: SHOW TBLPROPERTIES bucketed ('transactional_properties')
  - sql: SHOW TBLPROPERTIES in_order ('transactional_properties')
  - sql: SHOW TBLPROPERTIES appended ('transactional_properties')
  - sql: SHOW TBLPROPERTIES shouted ('transactional')
  - sql: SHOW TBLPROPERTIES placed ('transactional_properties')
  - sql: SHOW TBLPROPERTIES outside ('transactional')
  - metastore: SELECT TBL_NAME, TBL_TYPE, INPUT_FORMAT, OUTPUT_FORMAT, SLIB FROM TBLS JOIN SDS ON TBLS.SD_ID = SDS.SD_ID JOIN SERDES ON SDS.SERDE_ID = SERDES.SERDE_ID
  - ls: /warehouse/tablespace/managed/hive/shop.db
  - ls: /data
  - sql: CREATE TRANSACTIONAL TABLE declared (id INT)
    error: ParseException
    note: "Differs: CREATE TRANSACTIONAL TABLE is in HDP 3.1.5, and not in Apache 3.1.3."
  - sql: CREATE EXTERNAL TABLE unplaced (id INT)
  - ls: /warehouse/tablespace/external/hive/shop.db
  - sql: CREATE TABLE opted_out (id INT) TBLPROPERTIES ('transactional'='false')
    error: failed strict managed table checks
    note: "Differs: HDP 3.1.5 makes such a table external, where Apache 3.1.3 refuses it."
