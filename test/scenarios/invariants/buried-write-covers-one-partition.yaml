name: An overwrite that overtook an insert during a bootstrap does not excuse a stray row in another partition
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT) PARTITIONED BY (p INT) STORED AS TEXTFILE;
      INSERT INTO shop.orders PARTITION (p=3) VALUES (1)
  - { sql: REPL DUMP shop, as: dump, hold: dump.table }
  - { sql: "INSERT INTO shop.orders PARTITION (p=1) VALUES (2)", as: insert, hold: txn.commit }
  - sql: INSERT OVERWRITE TABLE shop.orders PARTITION (p=2) VALUES (3)
  - continue: insert
  - { continue: dump, save: d }
  - { sql: "REPL LOAD shop FROM '${d.dump_dir}'", on: replica }
  - put: /warehouse/tablespace/managed/hive/shop.db/orders/p=3/delta_0000001_0000001_0000/000001_0
    text: "7\n"
    on: replica
    breaks: [committed-only]
