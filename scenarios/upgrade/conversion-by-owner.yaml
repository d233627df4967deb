name: A table whose directory is not Hive's becomes external, and stops replicating
about: >
  The upgrade gives each plain managed table a kind, by its format and by who owns its directories.
  The replica's copies all belong to hive, so the two clusters can choose differently.
covers: [E1, E2]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-2.6.5 }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.items (id INT) STORED AS ORC;
      CREATE TABLE sales.notes (id INT);
      CREATE TABLE sales.scores (id INT) STORED AS ORC;
      INSERT INTO sales.scores VALUES (1);
      dfs -chown -R spark /apps/hive/warehouse/sales.db/scores;
  - { policy: dr, database: sales }
  - replicate: dr
  - upgrade: replica
    to: hdp-3.1
    contains: [{ table: sales.scores, after: full-acid }]
  - ask: items and scores have the same definition. Do they end up alike?
    upgrade: source
    to: hdp-3.1
    rows:
      - [sales.items, managed, full-acid, "hdfs://source:8020/warehouse/tablespace/managed/hive/sales.db/items"]
      - [sales.notes, managed, insert-only, "hdfs://source:8020/warehouse/tablespace/managed/hive/sales.db/notes"]
      - [sales.scores, managed, external, "hdfs://source:8020/apps/hive/warehouse/sales.db/scores"]
  - note: DROP TABLE still deletes its files.
    sql: SHOW TBLPROPERTIES sales.scores
    contains: [[external.table.purge, "true"]]
  - sql: INSERT INTO sales.scores VALUES (2)
  - note: The policy leaves external tables out, so the run succeeds and the replica keeps the rows that it had.
    replicate: dr
  - { sql: SELECT * FROM sales.scores, on: replica, rows: [1] }
  - { diff: sales, rows: [[scores, rows]] }
  - note: Turning them on replaces that copy with an external table.
    policy: dr
    external-tables: true
  - replicate: dr
  - { diff: sales, rows: [] }
  - { ls: /apps/hive/warehouse/sales.db/scores, on: replica, rows: [000000_0, 000000_0_copy_1] }
