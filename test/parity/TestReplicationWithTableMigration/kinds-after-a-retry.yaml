name: Tables that a retried load makes are converted all the same
covers:
  - TestReplicationWithTableMigration.testIncrementalLoadMigrationManagedToAcidFailure
  - TestReplicationWithTableMigration.testIncrementalLoadMigrationManagedToAcidFailurePart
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
  - { sql: USE copy, on: replica }
  - sql: |
      CREATE TABLE a STORED AS ORC AS SELECT 1 AS id;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO b VALUES (2, 1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.event, table: a, kind: error }, error: true }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.event, table: b, kind: error }, error: true }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { metastore: "SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'", on: replica, rows: [[a, MANAGED_TABLE, default], [b, MANAGED_TABLE, insert_only]] }
  - { diff: shop, into: copy, rows: [] }
