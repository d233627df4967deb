name: SET, RESET, variables, functions, and what SHOW says of transactions
steps:
  - sql: SET hive.txn.manager
  - sql: SET hive.exec.dynamic.partition.mode=strict
  - sql: SET hive.exec.dynamic.partition.mode
  - sql: SET hiveconf:hive.exec.dynamic.partition.mode
  - sql: RESET hive.exec.dynamic.partition.mode
  - sql: SET hive.exec.dynamic.partition.mode
  - sql: SET my.key = two words
  - sql: SET my.key
  - { sql: SET my.key, connection: other }
  - sql: SET no.such.key
  - sql: SET hivevar:db=shop
  - sql: SET hivevar:db
  - { sql: SET hivevar:absent, error: true }
  - sql: CREATE DATABASE ${hivevar:db}
  - sql: SELECT '${hiveconf:my.key}', '${hivevar:absent}'
  - sql: SET hive.exec.max.dynamic.partitions=many
    error: "'SET hive.exec.max.dynamic.partitions=many' FAILED because hive.exec.max.dynamic.partitions"
  - sql: SET hive.compactor.delta.num.threshold=many
    error: FAILED because hive.compactor.delta.num.threshold expects
  - { sql: SET hive.exec.dynamic.partiton=true, error: hive configuration hive.exec.dynamic.partiton does not exists }
  - sql: SET hive.txn.timeout
  - sql: SET hive.exec.drop.ignorenonexistent
  - sql: SET hive.compactor.delta.num.threshold
  - sql: RESET
  - sql: CREATE FUNCTION shop.shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'
  - sql: SHOW FUNCTIONS LIKE 'shop*'
  - sql: SHOW FUNCTIONS LIKE 'upp*'
  - sql: CREATE FUNCTION shop.shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'
    error: Function shout already exists
  - sql: CREATE FUNCTION nowhere.shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'
    error: "Database does not exist: nowhere"
  - sql: CREATE FUNCTION shop.ghost AS 'com.example.Absent'
    error: return code 1 from
    note: &classes "Differs: hivesim loads no Java classes, so it takes any class name."
  - sql: DROP FUNCTION IF EXISTS shop.ghost
  - sql: CREATE FUNCTION shop.ghost AS 'com.example.Absent' USING JAR 'hdfs:///data/absent.jar'
    error: return code 1 from
    note: *classes
  - sql: DROP FUNCTION IF EXISTS shop.ghost
  - { sql: DROP DATABASE shop, error: Database shop is not empty. One or more functions exist }
  - sql: DROP FUNCTION shop.shout
  - sql: DROP FUNCTION IF EXISTS shop.shout
  - sql: DROP FUNCTION shop.shout
  - sql: SHOW FUNCTIONS LIKE 'shop.s*'
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: SHOW LOCKS
  - sql: SHOW LOCKS shop.orders
  - sql: SHOW LOCKS DATABASE shop
  - sql: SHOW COMPACTIONS
  - sql: ALTER TABLE shop.orders COMPACT 'major'
  - metastore: SELECT CQ_DATABASE, CQ_TABLE, CQ_TYPE FROM (SELECT CQ_DATABASE, CQ_TABLE, CQ_TYPE FROM COMPACTION_QUEUE UNION SELECT CC_DATABASE AS CQ_DATABASE, CC_TABLE AS CQ_TABLE, CC_TYPE AS CQ_TYPE FROM COMPLETED_COMPACTIONS) REQUESTS
  - sql: EXPLAIN SELECT 1
    note: "Differs: hivesim builds no Hive task graph to print, so it refuses EXPLAIN by name."
