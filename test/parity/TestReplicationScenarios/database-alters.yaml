name: A database's owner and properties replicate
covers: [TestReplicationScenarios.testDatabaseAlters]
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
      ALTER DATABASE shop SET OWNER USER ann;
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "SELECT OWNER_NAME, OWNER_TYPE FROM DBS WHERE NAME = 'copy'", on: replica, rows: [[ann, USER]] }
  - sql: |
      ALTER DATABASE shop SET DBPROPERTIES ('team'='ops');
      ALTER DATABASE shop SET OWNER ROLE clerks;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: "SELECT OWNER_NAME, OWNER_TYPE FROM DBS WHERE NAME = 'copy'", on: replica, rows: [[clerks, ROLE]] }
  - { metastore: SELECT PARAM_VALUE FROM DATABASE_PARAMS WHERE PARAM_KEY = 'team', on: replica, rows: [ops] }
