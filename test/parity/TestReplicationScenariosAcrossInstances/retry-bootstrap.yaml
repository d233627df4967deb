name: A bootstrap that fails on tables, partitions and constraints resumes from its own dump only
covers:
  - TestReplicationScenariosAcrossInstances.testBootstrapReplLoadRetryAfterFailureForTablesAndConstraints
  - TestReplicationScenariosAcrossInstances.testBootstrapReplLoadRetryAfterFailureForPartitions
  - TestReplicationScenariosAcrossInstances.testBootstrapLoadRetryAfterFailureForAlterTable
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
      CREATE TABLE a (id INT, CONSTRAINT a_pk PRIMARY KEY (id) DISABLE);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT, CONSTRAINT c_fk FOREIGN KEY (id) REFERENCES a (id) DISABLE);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (1, 1), (2, 2), (3, 3);
  - { sql: REPL DUMP shop, save: other }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.checkpoint, table: a, kind: error }, error: true }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.table, table: b, kind: error }, error: true }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a] }
  - { sql: "REPL LOAD copy FROM '${other.dump_dir}'", on: replica, error: 20017 }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.partition, nth: 2, kind: error }, error: true }
  - { sql: SHOW PARTITIONS b, on: replica, rows: [p=1] }
  - { sql: "REPL LOAD copy FROM '${other.dump_dir}'", on: replica, error: 20017 }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.constraints, nth: 2, kind: error }, error: true }
  - { metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS, on: replica, rows: [a_pk] }
  - { sql: REPL STATUS copy, on: replica, rows: [null] }
  - { sql: "REPL LOAD copy FROM '${other.dump_dir}'", on: replica, error: 20017 }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { diff: shop, into: copy, rows: [] }
  - { metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS, on: replica, rows: [a_pk, c_fk] }
  - { metastore: SELECT COUNT(*) FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'CREATE_TABLE' AND TBL_NAME = 'b', on: replica, rows: [1] }
