name: A storage handler's table is only in a metadata-only dump
covers:
  - TestReplicationScenariosAcrossInstances.testShouldNotCreateDirectoryForNonNativeTableInDumpDirectory
  - TestReplicationScenariosAcrossInstances.testShouldDumpMetaDataForNonNativeTableIfSetMeataDataOnly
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
      CREATE TABLE a (id INT) STORED BY 'org.example.Handler';
  - { sql: REPL DUMP shop, save: dump }
  - { ls: "${dump.dump_dir}/shop", rows: [_metadata] }
  - { sql: REPL DUMP shop WITH ('hive.repl.dump.metadata.only'='true'), save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [a] }
