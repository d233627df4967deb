name: A replica is dumped only after its first incremental, and passes on none of its own state
covers: [TestReplicationScenariosAcrossInstances.testIfCkptAndSourceOfReplPropsIgnoredByReplDump]
clusters: { source: {}, replica: {}, third: {} }
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1, 1);
  - { sql: REPL DUMP shop, save: first }
  - { sql: "REPL LOAD copy FROM '${first.dump_dir}'", on: replica }
  - { metastore: SELECT COUNT(*) FROM DATABASE_PARAMS WHERE PARAM_KEY = 'repl.source.for', on: replica, rows: [0] }
  - { sql: ALTER DATABASE copy SET DBPROPERTIES ('repl.source.for'='far'), on: replica }
  - { sql: REPL DUMP copy, on: replica, error: first incremental dump pending }
  - { sql: "REPL DUMP shop FROM ${first.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL DUMP copy, on: replica, save: second }
  - { sql: "REPL LOAD far FROM '${second.dump_dir}'", on: third }
  - sql: |
      ALTER DATABASE shop SET DBPROPERTIES ('team'='ops');
      ALTER TABLE a SET TBLPROPERTIES ('team'='ops');
      INSERT INTO a VALUES (2, 1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP copy FROM ${second.last_repl_id}", on: replica, save: next }
  - { sql: "REPL LOAD far FROM '${next.dump_dir}'", on: third }
  - { sql: SELECT id FROM far.a, on: third, rows: [1, 2] }
  - { metastore: "SELECT PARAM_VALUE FROM (SELECT * FROM DATABASE_PARAMS UNION ALL SELECT * FROM TABLE_PARAMS UNION ALL SELECT * FROM PARTITION_PARAMS) WHERE PARAM_KEY IN ('hive.repl.ckpt.key', 'repl.source.for')", on: third, rows: ["${second.dump_dir}", "${second.dump_dir}", "${second.dump_dir}"] }
