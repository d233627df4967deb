+----------------------------------------------------------------+--+
|                         createtab_stmt                         |
+----------------------------------------------------------------+--+
| CREATE TABLE `sales.orders`(                                   |
|   `id` bigint,                                                 |
|   `total` decimal(10,2))                                       |
| CLUSTERED BY (                                                 |
|   id)                                                          |
| INTO 4 BUCKETS                                                 |
| ROW FORMAT SERDE                                               |
|   'org.apache.hadoop.hive.ql.io.orc.OrcSerde'                  |
| STORED AS INPUTFORMAT                                          |
|   'org.apache.hadoop.hive.ql.io.orc.OrcInputFormat'            |
| OUTPUTFORMAT                                                   |
|   'org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat'           |
| LOCATION                                                       |
|   'hdfs://prod/apps/hive/warehouse/sales.db/orders'            |
| TBLPROPERTIES (                                                |
|   'transactional'='true',                                      |
|   'transient_lastDdlTime'='1530000000')                        |
+----------------------------------------------------------------+--+
18 rows selected (0.21 seconds)
CREATE TABLE `sales.customers`(
  `id` bigint,
  `address` struct<city:string,zip:string>)
ROW FORMAT SERDE
  'org.apache.hadoop.hive.ql.io.orc.OrcSerde'
STORED AS INPUTFORMAT
  'org.apache.hadoop.hive.ql.io.orc.OrcInputFormat'
OUTPUTFORMAT
  'org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat'
LOCATION
  'hdfs://prod/data/crm/customers'
TBLPROPERTIES (
  'transient_lastDdlTime'='1530000000')
CREATE TABLE `sales.visits`(
  `url` string,
  `tags` array<string>)
PARTITIONED BY (
  `day` string)
ROW FORMAT DELIMITED
  FIELDS TERMINATED BY ','
STORED AS INPUTFORMAT
  'org.apache.hadoop.mapred.TextInputFormat'
OUTPUTFORMAT
  'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION
  'hdfs://prod/apps/hive/warehouse/sales.db/visits'
TBLPROPERTIES (
  'transient_lastDdlTime'='1530000000')
CREATE TABLE `sales.archive`(
  `id` bigint)
ROW FORMAT SERDE
  'org.apache.hadoop.hive.ql.io.orc.OrcSerde'
STORED AS INPUTFORMAT
  'org.apache.hadoop.hive.ql.io.orc.OrcInputFormat'
OUTPUTFORMAT
  'org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat'
LOCATION
  's3a://cold/archive'
TBLPROPERTIES (
  'transient_lastDdlTime'='1530000000')
CREATE EXTERNAL TABLE `sales.feed`(
  `line` string)
ROW FORMAT SERDE
  'org.apache.hadoop.hive.serde2.OpenCSVSerde'
STORED AS INPUTFORMAT
  'org.apache.hadoop.mapred.TextInputFormat'
OUTPUTFORMAT
  'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION
  'hdfs://prod/landing/feed'
TBLPROPERTIES (
  'transient_lastDdlTime'='1530000000')
