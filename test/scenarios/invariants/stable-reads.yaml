name: A delta that is removed under a query breaks stable-reads
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE shop.orders (id INT);
      INSERT INTO shop.orders VALUES (1);
  - sql: SELECT * FROM shop.orders
    as: report
    hold: query.read
  - sql: dfs -rm -r /warehouse/tablespace/managed/hive/shop.db/orders/delta_0000001_0000001_0000
  - { continue: report, rows: [], breaks: [stable-reads] }
