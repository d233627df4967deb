name: Only a managed table can be transactional, and only with the value true
about: >-
  Hive must own a table's files to compact them.
clusters: { source: {} }
steps:
  - sql: CREATE EXTERNAL TABLE logs (id INT) STORED AS ORC; INSERT INTO logs VALUES (1)
  - sql: ALTER TABLE logs SET TBLPROPERTIES ('transactional'='true')
    error: cannot be declared transactional because it's an external table
    symptom: { codes: [40013] }
  - sql: CREATE TABLE entries (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='yes')
    error: property of TBLPROPERTIES may only have value 'true'
    symptom: true
  - diagnosis: The table is external, and its database is no source of replication.
    metastore: |
      SELECT TBL_TYPE FROM TBLS WHERE TBL_NAME = 'logs'
      AND DB_ID NOT IN (SELECT DB_ID FROM DATABASE_PARAMS WHERE PARAM_KEY = 'repl.source.for')
    rows: [EXTERNAL_TABLE]
  - note: Copy the rows into a managed table.
    remedy: statement
    sql: |
      CREATE TABLE entries (id INT) CLUSTERED BY (id) INTO 2 BUCKETS
      STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO entries SELECT * FROM logs;
  - { sql: SELECT * FROM entries, rows: [1] }
