name: Without the switch no dump holds an external table
covers: [TestReplicationScenariosExternalTables.replicationWithoutExternalTables]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE EXTERNAL TABLE a (id INT);
      INSERT INTO a VALUES (1);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}/shop", rows: [_metadata] }
  - sql: |
      CREATE EXTERNAL TABLE b (id INT) PARTITIONED BY (p INT);
      INSERT INTO b VALUES (1, 1);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { ls: "${dump.dump_dir}", lacks: [_external_tables_info, _bootstrap] }
  - { sql: USE copy, on: replica }
  - { sql: SHOW TABLES, on: replica, rows: [] }
