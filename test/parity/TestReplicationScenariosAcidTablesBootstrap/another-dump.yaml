name: A failed ACID bootstrap gives way to a newer dump only if the load names it
covers:
  - TestReplicationScenariosAcidTablesBootstrap.testRetryAcidTablesBootstrapFromDifferentDump
  - TestReplicationScenariosAcidTablesBootstrap.retryIncBootstrapAcidFromDifferentDumpWithoutCleanTablesConfig
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { sql: REPL DUMP shop, save: boot }
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica }
  - sql: |
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2);
  - { sql: "REPL DUMP shop FROM ${boot.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')", save: failed }
  - { sql: "REPL LOAD copy FROM '${failed.dump_dir}'", on: replica, fault: { at: load.partition, nth: 2, kind: error }, error: true }
  - sql: |
      DROP TABLE a;
      INSERT INTO b VALUES (3, 1);
      CREATE TABLE c (id INT);
      INSERT INTO c VALUES (4);
  - { sql: "REPL DUMP shop FROM ${boot.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, error: 20017 }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.clean.tables.from.bootstrap'='${boot.dump_dir}')", on: replica, error: clean tables from is invalid }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.clean.tables.from.bootstrap'='${failed.dump_dir}')", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [b, c] }
  - { diff: shop, into: copy, rows: [] }
