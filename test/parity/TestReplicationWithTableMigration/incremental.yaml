name: Events convert plain tables by their format, staged or copied in place
covers:
  - TestReplicationWithTableMigration.testIncrementalLoadMigrationManagedToAcid
  - TestReplicationWithTableMigration.testIncrementalLoadMigrationToAcidWithMoveOptimization
  - TestReplicationWithTableMigration.testIncConvertedExternalTableAutoDeleteDataDirOnDrop
clusters:
  source:
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD direct_copy FROM '${dump.dump_dir}'", on: replica }
  - { put: /schemas/v.avsc, text: '{"type":"record","name":"v","fields":[{"name":"id","type":"int"}]}' }
  - sql: |
      CREATE TABLE a (id INT) STORED AS ORC;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT) STORED AS ORC;
      CREATE TABLE c (id INT);
      CREATE TABLE v STORED AS AVRO TBLPROPERTIES ('avro.schema.url'='hdfs://source:8020/schemas/v.avsc');
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1);
      INSERT INTO c VALUES (3);
      INSERT INTO v VALUES (4);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'", on: replica, rows: [[a, MANAGED_TABLE, default], [b, MANAGED_TABLE, default], [c, MANAGED_TABLE, insert_only], [v, EXTERNAL_TABLE, null]] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT id FROM a UNION ALL SELECT id FROM b UNION ALL SELECT id FROM c UNION ALL SELECT id FROM v, on: replica, rows: [1, 2, 3, 4] }
  - { sql: "REPL LOAD direct_copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { metastore: "SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'", on: replica, count: 8, contains: [[a, MANAGED_TABLE, default], [a, MANAGED_TABLE, default], [c, MANAGED_TABLE, insert_only], [c, MANAGED_TABLE, insert_only], [v, EXTERNAL_TABLE, null], [v, EXTERNAL_TABLE, null]] }
  - { diff: shop, into: direct_copy, rows: [] }
  - { ls: /warehouse/tablespace/external/hive/copy.db, on: replica, rows: [v] }
  - { sql: DROP TABLE v }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: /warehouse/tablespace/external/hive/copy.db, on: replica, rows: [] }
