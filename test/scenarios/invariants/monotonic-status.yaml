name: A lowered stamp breaks monotonic
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: REPL DUMP shop
    save: dump
  - sql: REPL LOAD shop FROM '${dump.dump_dir}'
    on: replica
  - sql: ALTER DATABASE shop SET DBPROPERTIES ('repl.last.id'='1')
    on: replica
    breaks: [monotonic]
