name: A bootstrap load fails on a constraint whose table has had other columns since
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT, CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE)
  - { sql: REPL DUMP shop, save: before }
  - { sql: "REPL LOAD shop FROM '${before.dump_dir}'", on: replica }
  - sql: ALTER TABLE shop.orders ADD COLUMNS (item STRING)
  - { sql: REPL DUMP shop, save: after }
  - note: "Differs: Hive 3 loses a constraint's column when the table's columns change: the departure column-change-orphans-constraints."
    sql: REPL LOAD copy FROM '${after.dump_dir}'
    on: replica
    error: NullPointerException
