name: A bootstrap brings the committed rows of both transactional kinds
covers: [A5, A7]
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT, item STRING)
  - sql: CREATE TABLE shop.clicks (page STRING) STORED AS TEXTFILE
  - sql: INSERT INTO shop.orders VALUES (1, 'tea'), (2, 'jam')
  - sql: DELETE FROM shop.orders WHERE id = 1
  - sql: INSERT INTO shop.clicks VALUES ('home')
  - note: "Differs: Hive, HDP too, sends the four letters NULL, and hivesim chooses a real NULL, which Beeline prints alike."
    sql: REPL STATUS shop
    on: replica
  - { sql: REPL DUMP shop, save: boot }
  - ls: ${boot.dump_dir}
  - ls: ${boot.dump_dir}/shop
  - ls: ${boot.dump_dir}/shop/orders/data
  - { sql: "REPL LOAD shop FROM '${boot.dump_dir}'", on: replica }
  - { sql: REPL STATUS shop, on: replica }
  - { sql: SELECT * FROM shop.orders, on: replica }
  - { sql: SELECT * FROM shop.clicks, on: replica }
  - { ls: /warehouse/tablespace/managed/hive/shop.db/orders, on: replica }
  - diff: shop
