name: The pending flag outlives a failed first incremental, and goes with one that succeeds
covers:
  - TestReplicationWithTableMigrationEx.testIncLoadPenFlagPropAlterDB
  - TestReplicationWithTableMigrationEx.testIncLoadPenFlagWithMoveOptimization
  - TestReplicationWithTableMigrationEx.testTableLevelDumpMigration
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
      CREATE TABLE a (id INT) STORED AS ORC;
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD direct_copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: REPL DUMP shop.'a', save: part }
  - { sql: "REPL LOAD part_copy FROM '${part.dump_dir}'", on: replica }
  - sql: |
      ALTER DATABASE shop SET DBPROPERTIES ('team'='ops');
      INSERT INTO a VALUES (2);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.event, table: a, kind: error }, error: true }
  - { metastore: SELECT PARAM_VALUE FROM DATABASE_PARAMS WHERE PARAM_KEY = 'team', on: replica, rows: [ops] }
  - { metastore: SELECT NAME FROM DBS JOIN DATABASE_PARAMS USING (DB_ID) WHERE PARAM_KEY = 'hive.repl.first.inc.pending', on: replica, rows: [copy, direct_copy, part_copy] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD direct_copy FROM '${dump.dump_dir}' WITH ('hive.repl.enable.move.optimization'='true')", on: replica }
  - { sql: "REPL DUMP shop.'a' FROM ${part.last_repl_id}", save: part }
  - { sql: "REPL LOAD part_copy FROM '${part.dump_dir}'", on: replica }
  - { metastore: SELECT DB_ID FROM DATABASE_PARAMS WHERE PARAM_KEY = 'hive.repl.first.inc.pending', on: replica, rows: [] }
