name: A dump of all databases loads each under its own name
covers:
  - TestReplicationScenariosAcrossInstances.testBootStrapDumpOfWarehouse
  - TestReplicationScenariosAcrossInstances.testIncrementalDumpOfWarehouse
clusters:
  source: &plain
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: *plain
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      CREATE DATABASE depot WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE depot.b (id INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
  - { sql: "REPL DUMP `*` WITH ('hive.repl.dump.metadata.only'='true')", save: dump }
  - { sql: "REPL LOAD FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW DATABASES, on: replica, rows: [default, depot, shop] }
  - { sql: SHOW TABLES IN depot, on: replica, rows: [b] }
  - { metastore: SELECT COUNT(*) FROM DATABASE_PARAMS WHERE PARAM_KEY = 'hive.repl.first.inc.pending', on: replica, rows: [3] }
  - sql: |
      CREATE DATABASE yard WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE yard.c (id INT);
      CREATE TABLE shop.d (id INT);
  - { sql: "REPL DUMP `*` FROM ${dump.last_repl_id} WITH ('hive.repl.dump.metadata.only'='true')", save: dump }
  - { sql: "REPL LOAD FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW TABLES IN yard, on: replica, rows: [c] }
  - { sql: SHOW TABLES IN shop, on: replica, rows: [a, d] }
  - { metastore: SELECT COUNT(*) FROM DATABASE_PARAMS WHERE PARAM_KEY = 'hive.repl.first.inc.pending', on: replica, rows: [0] }
