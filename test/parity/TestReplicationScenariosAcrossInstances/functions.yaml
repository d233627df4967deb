name: Functions and their jars replicate, and a repeated load is harmless
covers:
  - TestReplicationScenariosAcrossInstances.testCreateFunctionIncrementalReplication
  - TestReplicationScenariosAcrossInstances.testDropFunctionIncrementalReplication
  - TestReplicationScenariosAcrossInstances.testBootstrapFunctionReplication
  - TestReplicationScenariosAcrossInstances.testCreateFunctionWithFunctionBinaryJarsOnHDFS
  - TestReplicationScenariosAcrossInstances.testIncrementalCreateFunctionWithFunctionBinaryJarsOnHDFS
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { put: /jars/a.jar, text: a }
  - { put: /jars/b.jar, text: b }
  - { sql: "CREATE FUNCTION shop.f AS 'org.example.F' USING JAR 'hdfs://source:8020/jars/a.jar', JAR 'hdfs://source:8020/jars/b.jar'" }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW FUNCTIONS LIKE 'copy*', on: replica, rows: [copy.f] }
  - sql: |
      CREATE FUNCTION shop.g AS 'org.example.G' USING JAR 'hdfs://source:8020/jars/b.jar';
      CREATE FUNCTION shop.h AS 'org.example.H';
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW FUNCTIONS LIKE 'copy*', on: replica, rows: [copy.f, copy.g, copy.h] }
  - { metastore: "SELECT COUNT(*) FROM FUNC_RU WHERE RESOURCE_URI LIKE 'hdfs://replica:8020/user/hive/repl/functions/copy/%.jar'", on: replica, rows: [3] }
  - { sql: dfs -cat /user/hive/repl/functions/copy/f/*/a.jar, on: replica, rows: [a] }
  - { sql: dfs -cat /user/hive/repl/functions/copy/g/*/b.jar, on: replica, rows: [b] }
  - { sql: DROP FUNCTION shop.f }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SHOW FUNCTIONS LIKE 'copy*', on: replica, rows: [copy.g, copy.h] }
