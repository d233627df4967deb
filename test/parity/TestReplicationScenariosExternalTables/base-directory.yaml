name: The base directory may be the root, or end in slashes
covers: [TestReplicationScenariosExternalTables.testExternalTableDataPath]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE a (id INT) LOCATION '/data/a';
  - { sql: REPL DUMP shop WITH ('hive.repl.include.external.tables'='true'), save: dump }
  - { sql: "REPL LOAD copy1 FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/')", on: replica }
  - { sql: "REPL LOAD copy2 FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/one/')", on: replica }
  - { sql: "REPL LOAD copy3 FROM '${dump.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/two//')", on: replica }
  - { metastore: SELECT LOCATION FROM SDS, on: replica, rows: ["hdfs://replica:8020/data/a", "hdfs://replica:8020/one/data/a", "hdfs://replica:8020/two/data/a"] }
