name: A bootstrap that failed between two functions creates only the second on its retry
covers: [TestReplicationScenariosAcrossInstances.testBootstrapReplLoadRetryAfterFailureForFunctions]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
  - { put: /jars/a.jar, text: a }
  - sql: |
      CREATE FUNCTION shop.f AS 'org.example.F' USING JAR 'hdfs://source:8020/jars/a.jar';
      CREATE FUNCTION shop.g AS 'org.example.G' USING JAR 'hdfs://source:8020/jars/a.jar';
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.function, nth: 2, kind: error }, error: true }
  - { sql: REPL STATUS copy, on: replica, rows: [null] }
  - { metastore: SELECT FUNC_NAME FROM FUNCS, on: replica, rows: [f] }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { metastore: SELECT FUNC_NAME FROM FUNCS, on: replica, rows: [f, g] }
  - { metastore: SELECT COUNT(*) FROM NOTIFICATION_LOG WHERE EVENT_TYPE = 'CREATE_FUNCTION', on: replica, rows: [2] }
