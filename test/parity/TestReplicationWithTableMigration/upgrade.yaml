name: After the source's upgrade, one incremental brings kinds and rows into line
covers: [TestReplicationWithTableMigration.testMigrationWithUpgrade]
clusters:
  source: { version: hdp-2.6.5 }
  replica: {}
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT) STORED AS ORC;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b PARTITION (p=1) VALUES (2);
      INSERT INTO c PARTITION (p=1) VALUES (3);
      dfs -chown -R ann /apps/hive/warehouse/shop.db/c;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { upgrade: source, to: hdp-3.1 }
  - sql: |
      USE shop;
      INSERT INTO a VALUES (4);
      INSERT INTO b VALUES (5, 2);
      INSERT INTO c VALUES (6, 2);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.bootstrap.acid.tables'='true', 'hive.repl.include.external.tables'='true')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { diff: shop, into: copy, rows: [] }
  - { metastore: "SELECT TBL_NAME, TBL_TYPE, PARAM_VALUE FROM TBLS t LEFT JOIN TABLE_PARAMS p ON p.TBL_ID = t.TBL_ID AND PARAM_KEY = 'transactional_properties'", on: replica, rows: [[a, MANAGED_TABLE, default], [b, MANAGED_TABLE, insert_only], [c, EXTERNAL_TABLE, null]] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM c, on: replica, rows: [[3, 1], [6, 2]] }
