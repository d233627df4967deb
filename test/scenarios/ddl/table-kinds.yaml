name: CREATE TABLE picks the kind of table that HDP's settings ask for
steps:
  - sql: |
      CREATE TABLE plain (a INT);
      CREATE TABLE orc_table (a INT) STORED AS ORC;
      CREATE TABLE text_table (a INT) STORED AS TEXTFILE;
      CREATE TABLE sorted_table (a INT) CLUSTERED BY (a) SORTED BY (a) INTO 2 BUCKETS STORED AS ORC;
      CREATE EXTERNAL TABLE ext (a INT);
      CREATE TABLE translated (a INT) TBLPROPERTIES ('transactional'='false');
      CREATE TABLE like_text LIKE text_table;
      CREATE EXTERNAL TABLE like_ext LIKE plain;
      CREATE TEMPORARY TABLE temp (a INT);
  - metastore: |
      SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t
      LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'
    rows:
      - [plain, MANAGED_TABLE, default]
      - [orc_table, MANAGED_TABLE, default]
      - [text_table, MANAGED_TABLE, insert_only]
      - [sorted_table, MANAGED_TABLE, insert_only]
      - [like_text, MANAGED_TABLE, insert_only]
      - [ext, EXTERNAL_TABLE, null]
      - [like_ext, EXTERNAL_TABLE, null]
      - [translated, EXTERNAL_TABLE, null]
  - sql: SHOW TBLPROPERTIES translated
    contains: [[EXTERNAL, "TRUE"], [external.table.purge, "TRUE"], [TRANSLATED_TO_EXTERNAL, "TRUE"]]
  - { sql: SHOW TBLPROPERTIES temp, lacks: [[transactional, "true"]] }
  - sql: CREATE TABLE x (a INT) STORED AS TEXTFILE TBLPROPERTIES ('transactional'='true')
    error: "ACID compliant format (such as ORC): default.x"
  - sql: CREATE EXTERNAL TABLE x (a INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')
    error: default.x cannot be declared transactional because it's an external table
  - { sql: ALTER TABLE plain SET TBLPROPERTIES ('transactional'='false'), error: Cannot change 'transactional' without }
  - { sql: ALTER TABLE plain UNSET TBLPROPERTIES ('transactional'), error: cannot be unset }
  - { sql: ALTER TABLE plain SET TBLPROPERTIES ('EXTERNAL'='TRUE'), error: cannot be converted to external }
  - { sql: ALTER TABLE plain SET TBLPROPERTIES ('transactional_properties'='insert_only'), error: cannot be altered }
  - sql: |
      CREATE TABLE mm (a INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only');
      ALTER TABLE mm SET TBLPROPERTIES ('transactional_properties'='default')
    error: Cannot convert an ACID table to non-ACID
  - note: A temporary table hides a permanent one, from its own connection only.
    sql: CREATE TEMPORARY TABLE plain (b STRING); INSERT INTO plain VALUES ('x'); SELECT * FROM plain
    rows: [x]
  - { sql: SELECT * FROM plain, as: other }
  - { continue: other, count: 0 }
  - { sql: ALTER TABLE plain ADD COLUMNS (c INT); TRUNCATE TABLE plain; SELECT * FROM plain, count: 0 }
  - { sql: DROP TABLE plain; SHOW COLUMNS FROM plain, rows: [a] }
