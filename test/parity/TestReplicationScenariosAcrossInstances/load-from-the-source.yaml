name: A load that is issued at the source fills the replica whose metastore it names
covers:
  - TestReplicationScenariosAcrossInstances.testReplLoadFromSourceUsingWithClause
vars:
  remote: >-
    'hive.metastore.uris'='thrift://replica:9083',
    'hive.metastore.warehouse.dir'='hdfs://replica:8020/warehouse/tablespace/managed/hive',
    'hive.repl.replica.functions.root.dir'='hdfs://replica:8020/udfs'
clusters:
  source: &plain
    conf:
      hive.strict.managed.tables: false
      hive.create.as.acid: false
      hive.create.as.insert.only: false
      hive.default.fileformat.managed: none
  replica: *plain
steps:
  - { put: /jars/a.jar, text: a }
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH (${remote})" }
  - { sql: "REPL STATUS copy WITH (${remote})", rows: ["${dump.last_repl_id}"] }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { sql: SHOW DATABASES, rows: [default, shop] }
  - { sql: REPL STATUS copy, rows: [null] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a, b] }
  - { cat: /warehouse/tablespace/managed/hive/copy.db/a/000000_0, on: replica, rows: [1] }
  - sql: |
      ALTER TABLE a RENAME TO a2;
      INSERT INTO b VALUES (2, 1), (3, 2);
      CREATE TABLE c AS SELECT 4 AS id;
      CREATE FUNCTION shop.f AS 'org.example.F' USING JAR 'hdfs://source:8020/jars/a.jar';
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH (${remote})" }
  - { sql: "REPL STATUS copy WITH (${remote})", rows: ["${dump.last_repl_id}"] }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { sql: SELECT id FROM a2 UNION ALL SELECT id FROM b UNION ALL SELECT id FROM c, on: replica, rows: [1, 2, 3, 4] }
  - { sql: SHOW FUNCTIONS LIKE 'copy*', on: replica, rows: [copy.f] }
  - { sql: dfs -cat /udfs/copy/f/*/a.jar, on: replica, rows: [a] }
  - sql: |
      ALTER TABLE b ADD COLUMNS (item STRING);
      ALTER TABLE b DROP PARTITION (p=1);
      ALTER TABLE c SET TBLPROPERTIES ('team'='ops');
      TRUNCATE TABLE c;
      DROP TABLE a2;
      DROP FUNCTION shop.f;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH (${remote})" }
  - { sql: "REPL STATUS copy WITH (${remote})", rows: ["${dump.last_repl_id}"] }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { sql: SHOW TABLES, on: replica, rows: [b, c] }
  - { sql: SELECT * FROM b, on: replica, rows: [[3, null, 2]] }
  - { sql: SELECT * FROM c, on: replica, rows: [] }
  - { sql: SHOW TBLPROPERTIES c, on: replica, contains: [[team, ops]] }
  - { sql: SHOW FUNCTIONS LIKE 'copy*', on: replica, rows: [] }
