name: A load into another cluster's metastore fails when that is out of reach, and resumes
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a AS SELECT 1 AS id;
      CREATE EXTERNAL TABLE x LOCATION '/data/x' AS SELECT 2 AS id;
  - { sql: REPL DUMP shop WITH ('hive.repl.include.external.tables'='true'), save: dump }
  - { sql: "REPL STATUS copy WITH ('hive.metastore.uris'='thrift://nowhere:9083')", error: "The metastores here are thrift://source:9083, thrift://replica:9083" }
  - { sql: "REPL STATUS copy WITH ('hive.metastore.uris'='thrift://replica:9083', 'hive.metastore.warehouse.dir'='/else')", error: another warehouse }
  - { sql: "REPL STATUS copy WITH ('fs.defaultFS'='hdfs://replica:8020')", error: fs.defaultFS is not that of its metastore }
  - { sql: "REPL DUMP shop WITH ('hive.metastore.uris'='thrift://replica:9083')", error: does not emulate REPL DUMP of another cluster }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.metastore.uris'='thrift://replica:9083', 'fs.defaultFS'='hdfs://replica:8020')", as: job, hold: load.table }
  - { stop: replica }
  - { continue: job, error: Could not connect to meta store }
  - { sql: "REPL STATUS copy WITH ('hive.metastore.uris'='thrift://replica:9083')", error: the cluster is stopped }
  - { start: replica }
  - { sql: SHOW TABLES IN copy, on: replica, rows: [] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.metastore.uris'='thrift://replica:9083', 'fs.defaultFS'='hdfs://replica:8020')" }
  - { cat: /data/x/000000_0, on: replica, rows: [2] }
  - { sql: UPDATE a SET id = 3 }
  - note: "Outside its test mode, HDP 3 ignores the switch for ACID tables."
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id} WITH ('hive.repl.include.external.tables'='true', 'hive.repl.dump.include.acid.tables'='false')", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}' WITH ('hive.metastore.uris'='thrift://replica:9083', 'fs.defaultFS'='hdfs://replica:8020')" }
  - { sql: SELECT * FROM copy.a, on: replica, rows: [3] }
  - { health: copy, on: replica, rows: [{ lag_events: 0 }] }
