name: External tables land below the base directory, and each dump lists those that exist
covers: [TestReplicationScenariosExternalTables.externalTableReplicationWithDefaultPaths]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE a (id INT);
      CREATE EXTERNAL TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1);
  - { sql: REPL DUMP shop WITH ('hive.repl.include.external.tables'='true'), save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/mirror')", on: replica }
  - { cat: "${dump.dump_dir}/shop/_external_tables_info", rows: ["a,aGRmczovL3NvdXJjZTo4MDIwL3dhcmVob3VzZS90YWJsZXNwYWNlL2V4dGVybmFsL2hpdmUvc2hvcC5kYi9h", "b,aGRmczovL3NvdXJjZTo4MDIwL3dhcmVob3VzZS90YWJsZXNwYWNlL2V4dGVybmFsL2hpdmUvc2hvcC5kYi9i"] }
  - { cat: /mirror/warehouse/tablespace/external/hive/shop.db/a/000000_0, on: replica, rows: [1] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 1]] }
  - sql: |
      CREATE EXTERNAL TABLE c (id INT);
      INSERT INTO c VALUES (3);
      DROP TABLE a;
      DROP TABLE b;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/mirror')", on: replica }
  - { cat: "${dump.dump_dir}/_external_tables_info", rows: ["c,aGRmczovL3NvdXJjZTo4MDIwL3dhcmVob3VzZS90YWJsZXNwYWNlL2V4dGVybmFsL2hpdmUvc2hvcC5kYi9j"] }
  - { sql: SELECT * FROM c, on: replica, rows: [3] }
  - { metastore: SELECT LOCATION FROM SDS, on: replica, rows: ["hdfs://replica:8020/mirror/warehouse/tablespace/external/hive/shop.db/c"] }
