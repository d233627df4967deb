name: What the upgrade will make of your own warehouse
about: >
  Collect the SHOW CREATE TABLE output of your tables in a file like warehouse.sql, with or without
  Beeline's borders. The upgrade step then tells each table's new kind and place. The output does
  not say who owns a directory, so add a dfs -chown for each that is not Hive's.
clusters:
  source: { version: hdp-2.6.5 }
steps:
  - sql: CREATE DATABASE sales
  - sql-file: warehouse.sql
    rewrite: { "hdfs://prod": "hdfs://source:8020" }
  - note: Only managed tables at their default locations move, and one that is not on HDFS turns external.
    upgrade: source
    to: hdp-3.1.5
    rows:
      - [sales.archive, managed, external, "s3a://cold/archive"]
      - [sales.customers, managed, full-acid, "hdfs://source:8020/data/crm/customers"]
      - [sales.feed, external, external, "hdfs://source:8020/landing/feed"]
      - [sales.orders, full-acid, full-acid, "hdfs://source:8020/warehouse/tablespace/managed/hive/sales.db/orders"]
      - [sales.visits, managed, insert-only, "hdfs://source:8020/warehouse/tablespace/managed/hive/sales.db/visits"]
