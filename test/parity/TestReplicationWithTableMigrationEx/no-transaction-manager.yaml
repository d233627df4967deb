name: A source that has no transaction manager refuses to make a table transactional
covers:
  - TestReplicationWithTableMigrationEx.dynamicallyConvertNonAcidToAcidTable
clusters:
  source:
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: {}
steps:
  - { configure: { hive.txn.manager: org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager, hive.support.concurrency: false } }
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) STORED AS ORC;
  - { sql: ALTER TABLE a SET TBLPROPERTIES ('transactional'='true'), error: A non-Acid table cannot be converted to an Acid table }
  - { sql: "ALTER TABLE a SET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')", error: A non-Acid table cannot be converted to an Acid table }
  - { metastore: "SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'", rows: [[a, MANAGED_TABLE, null]] }
