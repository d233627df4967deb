name: Without fs.defaultFS, a load into another metastore keeps its bare paths on the issuing cluster
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE x LOCATION '/data/x' AS SELECT 1 AS id;
  - { sql: REPL DUMP shop WITH ('hive.repl.include.external.tables'='true'), save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.metastore.uris'='thrift://replica:9083')" }
  - { metastore: SELECT LOCATION FROM SDS, on: replica, rows: ["hdfs://source:8020/data/x"] }
  - { sql: SELECT * FROM x, rows: [1] }
