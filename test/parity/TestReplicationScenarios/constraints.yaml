name: Keys and constraints replicate, and so do their drops
covers: [TestReplicationScenarios.testConstraints]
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
      CREATE TABLE a (id INT, u INT, CONSTRAINT a_pk PRIMARY KEY (id) DISABLE, CONSTRAINT a_uk UNIQUE (u) DISABLE);
      CREATE TABLE b (id INT CONSTRAINT b_nn NOT NULL DISABLE, CONSTRAINT b_fk FOREIGN KEY (id) REFERENCES a (id) DISABLE);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS, on: replica, rows: [a_pk, a_uk, b_nn, b_fk] }
  - sql: |
      CREATE TABLE c (id INT, u INT, CONSTRAINT c_pk PRIMARY KEY (id) DISABLE, CONSTRAINT c_uk UNIQUE (u) DISABLE);
      CREATE TABLE d (id INT CONSTRAINT d_nn NOT NULL DISABLE, CONSTRAINT d_fk FOREIGN KEY (id) REFERENCES c (id) DISABLE);
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS, on: replica, rows: [a_pk, a_uk, b_nn, b_fk, c_pk, c_uk, d_nn, d_fk] }
  - sql: |
      ALTER TABLE d DROP CONSTRAINT d_fk;
      ALTER TABLE d DROP CONSTRAINT d_nn;
      ALTER TABLE c DROP CONSTRAINT c_pk;
      ALTER TABLE c DROP CONSTRAINT c_uk;
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS, on: replica, rows: [a_pk, a_uk, b_nn, b_fk] }
