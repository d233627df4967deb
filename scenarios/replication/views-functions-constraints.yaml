name: Views, functions and constraints replicate too
about: >-
  They travel as metadata, in a bootstrap and as events. A function's jar is copied, and a view's text is not
  rewritten.
covers: [A5]
steps:
  - { put: /jars/geo.jar, text: classes }
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.items (id INT, PRIMARY KEY (id) DISABLE NOVALIDATE);
      CREATE VIEW shop.cheap AS SELECT id FROM shop.items WHERE id < 10;
      CREATE FUNCTION shop.near AS 'org.example.Near' USING JAR 'hdfs://source:8020/jars/geo.jar';
      INSERT INTO shop.items VALUES (1), (11);
  - sql: REPL DUMP shop
    save: boot
  - sql: REPL LOAD shop FROM '${boot.dump_dir}'
    on: replica
  - sql: SELECT * FROM shop.cheap
    on: replica
    rows: [1]
  - ls: /user/hive/repl/functions/shop
    on: replica
    rows: [near]
  - sql: |
      CREATE TABLE shop.sales (item INT, note STRING CONSTRAINT has_note NOT NULL DISABLE);
      ALTER TABLE shop.sales ADD CONSTRAINT sold FOREIGN KEY (item) REFERENCES shop.items (id) DISABLE NOVALIDATE;
      ALTER TABLE shop.sales DROP CONSTRAINT has_note;
      ALTER VIEW shop.cheap RENAME TO shop.bargains;
      DROP FUNCTION shop.near;
      CREATE FUNCTION shop.far AS 'org.example.Far';
  - sql: REPL DUMP shop FROM ${boot.last_repl_id}
    save: inc
  - sql: REPL LOAD shop FROM '${inc.dump_dir}'
    on: replica
  - sql: SHOW TABLES IN shop
    on: replica
    rows: [bargains, items, sales]
  - metastore: SELECT FUNC_NAME FROM FUNCS
    on: replica
    rows: [far]
  - note: Type 0 is the primary key, and type 1 the foreign key.
    metastore: SELECT CONSTRAINT_TYPE FROM KEY_CONSTRAINTS
    on: replica
    rows: [0, 1]
