name: A strict source keeps ACID tables managed and external tables external
covers:
  - TestReplScenariosWithStrictManaged.dynamicallyConvertManagedToExternalTable
  - TestReplScenariosWithStrictManaged.dynamicallyConvertExternalToManagedTable
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      CREATE EXTERNAL TABLE x (id INT) STORED AS ORC;
  - { sql: ALTER TABLE a SET TBLPROPERTIES ('EXTERNAL'='TRUE'), error: true }
  - { sql: ALTER TABLE x SET TBLPROPERTIES ('EXTERNAL'='FALSE'), error: true }
  - { sql: "ALTER TABLE x SET TBLPROPERTIES ('EXTERNAL'='FALSE', 'transactional'='true')", error: true }
  - { metastore: "SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'", rows: [[a, MANAGED_TABLE, default], [x, EXTERNAL_TABLE, null]] }
