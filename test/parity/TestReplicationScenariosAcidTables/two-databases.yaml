name: One transaction that writes to two databases replicates in a dump of all
covers: [TestReplicationScenariosAcidTables.testMultiDBTxn]
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      ALTER DATABASE default SET DBPROPERTIES ('repl.source.for'='dr');
      CREATE DATABASE depot WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE a (id INT);
      CREATE TABLE depot.a (id INT) PARTITIONED BY (p INT);
  - { sql: "REPL DUMP `*`", save: dump }
  - { sql: "REPL LOAD FROM '${dump.dump_dir}'", on: replica }
  - sql: |
      SET hive.in.test=true;
      START TRANSACTION;
      INSERT INTO shop.a VALUES (1);
      INSERT INTO depot.a VALUES (2, 1), (3, 2);
      INSERT INTO shop.a VALUES (4);
      COMMIT;
  - { sql: "REPL DUMP `*` FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM shop.a, on: replica, rows: [1, 4] }
  - { sql: SELECT * FROM depot.a, on: replica, rows: [[2, 1], [3, 2]] }
