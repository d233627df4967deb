name: The rules of transactional tables, and transaction control
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE orders (id INT, item STRING) PARTITIONED BY (day STRING) CLUSTERED BY (id) INTO 2 BUCKETS
  - sql: CREATE TABLE clicks (id INT) STORED AS TEXTFILE
  - sql: CREATE EXTERNAL TABLE logs (id INT) STORED AS ORC LOCATION '/data/logs'
  - sql: UPDATE clicks SET id = 1
    error: Attempt to do update or delete on table shop.clicks that is insert-only transactional
  - sql: DELETE FROM clicks
    error: Attempt to do update or delete on table shop.clicks that is insert-only transactional
  - { sql: UPDATE logs SET id = 1, error: Attempt to do update or delete on table shop.logs that is not transactional }
  - { sql: DELETE FROM logs, error: Attempt to do update or delete on table shop.logs that is not transactional }
  - sql: MERGE INTO clicks c USING logs l ON c.id = l.id WHEN MATCHED THEN DELETE
    error: Attempt to do update or delete on table shop.clicks that is insert-only transactional
  - { sql: UPDATE orders SET day = 'mon', error: Updating values of partition columns is not supported }
  - { sql: UPDATE orders SET id = 1, error: Updating values of bucketing columns is not supported.  Column id }
  - { sql: UPDATE orders SET absent = 1, error: of set clause is not found in table }
  - sql: MERGE INTO orders o USING logs l ON o.id = l.id WHEN MATCHED THEN DELETE WHEN MATCHED THEN UPDATE SET item = 'x'
    error: MERGE statement with both UPDATE and DELETE clauses requires "AND <boolean>" on the 1st WHEN
  - sql: MERGE INTO orders o USING logs l ON o.id = l.id WHEN MATCHED AND l.id > 1 THEN DELETE WHEN MATCHED THEN DELETE
    error: can have at most 1 WHEN MATCHED ... DELETE clause
  - sql: CREATE TABLE bad1 (id INT) STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true')
    error: "The table must be stored using an ACID compliant format (such as ORC): shop.bad1"
  - sql: CREATE EXTERNAL TABLE bad2 (id INT) STORED AS ORC LOCATION '/data/bad' TBLPROPERTIES ('transactional'='true')
    error: shop.bad2 cannot be declared transactional because it's an external table
  - sql: CREATE TABLE bad3 (id INT) CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS TBLPROPERTIES ('transactional'='true')
    error: Table shop.bad3 cannot support full ACID functionality since it is sorted
  - sql: CREATE TABLE bad4 (id INT) TBLPROPERTIES ('transactional'='yes')
    error: "'transactional' property of TBLPROPERTIES may only have value 'true': shop.bad4"
  - sql: CREATE TABLE bad5 (id INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='other')
    error: Invalid transactional properties specified for shop.bad5 with the error unknown value other for
  - sql: ALTER TABLE orders SET TBLPROPERTIES ('transactional'='false')
    error: Cannot change 'transactional' without 'transactional_properties'
  - sql: ALTER TABLE orders SET TBLPROPERTIES ('transactional_properties'='insert_only')
    error: Unable to alter table. TBLPROPERTIES with 'transactional_properties' cannot be altered after
  - sql: ALTER TABLE clicks SET TBLPROPERTIES ('transactional_properties'='default')
    error: Cannot convert an ACID table to non-ACID
  - sql: ALTER TABLE logs SET TBLPROPERTIES ('transactional'='true')
    error: Unable to alter table. shop.logs cannot be declared transactional because it's an external table
  - sql: CREATE TABLE appended (id INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')
  - sql: ALTER TABLE appended SET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='default')
    error: Cannot convert an ACID table to non-ACID
  - { sql: ALTER TABLE orders UNSET TBLPROPERTIES ('transactional'), error: cannot be unset }
  - sql: ALTER TABLE orders SET FILEFORMAT TEXTFILE
    error: Changing file format (from ORC) is not supported for table shop.orders
  - sql: ALTER TABLE orders SET SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'
    error: Changing SerDe (from OrcSerde) is not supported for table shop.orders. File format may be
  - { sql: TRUNCATE TABLE logs, error: Cannot truncate non-managed table logs }
  - { sql: ALTER TABLE logs COMPACT 'major', error: Compaction is not allowed on non-ACID table shop.logs }
  - { sql: ALTER TABLE orders COMPACT 'major', error: You must specify a partition to compact for partitioned tables }
  - { sql: ALTER TABLE orders PARTITION (day='sun') COMPACT 'major', error: Invalid partition spec specified }
  - sql: ALTER TABLE clicks COMPACT 'full'
    error: Invalid compaction type, supported values are 'major' and 'minor'
  - { sql: ALTER TABLE logs CONCATENATE, error: Concatenate/Merge can only be performed on managed tables }
  - sql: CREATE TABLE twin (id INT, item STRING) PARTITIONED BY (day STRING) CLUSTERED BY (id) INTO 2 BUCKETS
  - sql: ALTER TABLE orders ADD PARTITION (day='mon')
  - sql: ALTER TABLE twin EXCHANGE PARTITION (day='mon') WITH TABLE orders
    error: Exchange partition is not allowed with transactional tables. Alternatively, shall use load data
  - { sql: START TRANSACTION, error: START_TRANSACTION is not supported yet }
  - sql: SET hive.in.test=true
    error: Cannot modify hive.in.test at runtime
    note: "Differs: Hive takes this setting only from its configuration file. hivesim lets a connection set it, so that a scenario can switch on START TRANSACTION with SET."
  - sql: RESET hive.in.test
  - { sql: COMMIT, error: Operation COMMIT is not allowed without an active transaction }
  - { sql: ROLLBACK, error: Operation ROLLBACK is not allowed without an active transaction }
  - sql: ABORT TRANSACTIONS 999999
  - sql: ALTER TABLE orders SET TBLPROPERTIES ('EXTERNAL'='TRUE')
    note: "Differs: HDP 3.1.5 refuses to make a transactional table external."
  - sql: SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager
  - sql: SET hive.support.concurrency=false
  - sql: SELECT * FROM twin
    error: This command is not allowed on an ACID table shop.twin with a non-ACID transaction manager
  - sql: DELETE FROM twin
    error: Attempt to do update or delete using transaction manager that does not support these operations
