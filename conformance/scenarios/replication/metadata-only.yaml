name: A metadata-only dump brings tables and partitions without their rows
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.sales (id INT) PARTITIONED BY (wk INT)
  - sql: INSERT INTO shop.sales PARTITION (wk = 1) VALUES (1)
  - { sql: REPL DUMP shop WITH ('hive.repl.dump.metadata.only'='true'), save: boot }
  - ls: ${boot.dump_dir}/shop
  - ls: ${boot.dump_dir}/shop/sales
  - { sql: "REPL LOAD shop FROM '${boot.dump_dir}'", on: replica }
  - { sql: SHOW TABLES IN shop, on: replica }
  - { sql: SHOW PARTITIONS shop.sales, on: replica }
  - { sql: SELECT * FROM shop.sales, on: replica }
