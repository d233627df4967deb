name: A damaged file on the replica breaks readable
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - put: /warehouse/tablespace/managed/hive/shop.db/orders/delta_0000001_0000001_0000/bucket_00000
    text: rubbish
    on: replica
    breaks: [readable]
