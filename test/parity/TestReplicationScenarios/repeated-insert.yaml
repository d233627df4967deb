name: An INSERT event that comes again under a new id doubles its row only in a converted table
covers: [TestReplicationScenarios.testIdempotentMoveTaskForInsertFiles]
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
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD strict FROM '${dump.dump_dir}' WITH ('hive.strict.managed.tables'='true'); USE copy", on: replica }
  - sql: |
      INSERT INTO a VALUES (1);
      CREATE DATABASE other;
  - { metastore: SELECT EVENT_ID FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'INSERT', save: insert }
  - { metastore: SELECT EVENT_ID FROM NOTIFICATION_LOG WHERE DB_NAME = 'other', save: unused }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: one }
  - { sql: "dfs -cp ${one.dump_dir}/${insert} ${one.dump_dir}/${unused}" }
  - { sql: "REPL LOAD copy FROM '${one.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: "REPL LOAD strict FROM '${one.dump_dir}'", on: replica, breaks: [converges] }
  - { sql: SELECT * FROM strict.a, on: replica, rows: [1, 1] }
