name: A failed ACID bootstrap completes from its own dump only
covers: [TestReplicationScenariosAcidTables.testAcidBootstrapReplLoadRetryAfterFailure]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (1);
      INSERT INTO b VALUES (2, 1);
  - { sql: REPL DUMP shop, save: other }
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica, fault: { at: load.write-ids, table: b, kind: error }, error: true }
  - { sql: REPL STATUS copy, on: replica, rows: [null] }
  - { sql: "REPL LOAD copy FROM '${other.dump_dir}'", on: replica, error: 20017 }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: REPL STATUS copy, on: replica, rows: ["${dump.last_repl_id}"] }
  - { sql: USE copy, on: replica }
  - { sql: SELECT * FROM a, on: replica, rows: [1] }
  - { sql: SELECT * FROM b, on: replica, rows: [[2, 1]] }
