name: Exchanged partitions change tables on the replica, by a full or a partial spec
covers:
  - TestReplicationScenarios.testExchangePartition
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
      CREATE TABLE staged (id INT) PARTITIONED BY (y INT, m INT);
      CREATE TABLE final (id INT) PARTITIONED BY (y INT, m INT);
      INSERT INTO staged VALUES (1, 2018, 1), (2, 2019, 1), (3, 2019, 2), (4, 2018, 2);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { metastore: SELECT MAX(EVENT_ID) AS id FROM NOTIFICATION_LOG, save: before }
  - { sql: "ALTER TABLE final EXCHANGE PARTITION (y=2018, m=1) WITH TABLE staged" }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM final, on: replica, rows: [[1, 2018, 1]] }
  - { sql: SELECT id FROM staged, on: replica, rows: [2, 3, 4] }
  - { sql: ALTER TABLE final EXCHANGE PARTITION (y=2019) WITH TABLE staged }
  - { metastore: "SELECT EVENT_TYPE, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID > ${before} AND TBL_NAME IS NOT NULL ORDER BY EVENT_ID", rows: [[ADD_PARTITION, final], [DROP_PARTITION, staged], [ADD_PARTITION, final], [DROP_PARTITION, staged], [DROP_PARTITION, staged]] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM final, on: replica, rows: [[1, 2018, 1], [2, 2019, 1], [3, 2019, 2]] }
  - { sql: SELECT * FROM staged, on: replica, rows: [[4, 2018, 2]] }
  - { sql: SHOW PARTITIONS staged, on: replica, rows: [y=2018/m=2] }
  - { diff: shop, into: copy, rows: [] }
