name: The upgrade turns a table external
about: >-
  HDP is a distribution that includes Hive. In HDP 2 most tables are plain: a folder of files, with no
  deltas and no transactions. The upgrade to HDP 3 converts them all, but not all in the same way. See
  how that can cost the replica its rows.
covers: [U2, E1]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-3.1.5 }
steps:
  - note: >-
      The source is on HDP 2.6.5. The replica is on HDP 3.1.5 already, with the bugs that it shipped
      with. We make two plain tables that look alike, in Hive's file format ORC.
    sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.items (name STRING) STORED AS ORC;
      CREATE TABLE sales.scores (score INT) STORED AS ORC;
      INSERT INTO sales.items VALUES ('tea');
      INSERT INTO sales.scores VALUES (7);
  - note: >-
      One thing differs. Another program, Spark, writes the scores, so their folder belongs to the user
      spark.
    sql: dfs -chown -R spark /apps/hive/warehouse/sales.db/scores
  - note: >-
      A policy is a job that dumps and loads. We name this one dr and run it once. It copies both
      tables.
    policy: dr
    database: sales
  - replicate: dr
  - sql: SELECT * FROM sales.scores
    on: replica
    rows: [7]
  - ask: Now the source is upgraded. Do both tables become transactional?
    upgrade: source
    to: hdp-3.1.5
    rows: [{ table: sales.items, after: full-acid }, { table: sales.scores, after: external }]
  - note: >-
      No, only items does: full-acid is a kind of transactional table. Hive must own the files of such
      a table. A table whose folder has another owner becomes external: a definition over files that
      Hive does not manage.
  - ask: >-
      A policy leaves external tables out, unless it is told otherwise. The replica has the score
      already. Does it keep it through the next run?
    replicate: dr
    breaks: [converges]
  - note: No, although Hive reports success. The ✗ comes from hivesim, which compares the two sides.
    sql: SELECT * FROM sales.scores
    on: replica
    rows: []
  - note: >-
      The load made the replica's table external too, and deleted its old folder. It expected a copy of
      the external files to follow, and none did. This is the bug HIVE-21471.
  - note: The repair is to include external tables. The policy then bootstraps them once.
    policy: dr
    external-tables: true
  - replicate: dr
  - sql: SELECT * FROM sales.scores
    on: replica
    rows: [7]
  - note: >-
      Remember: include external tables before the policy's first run after the upgrade. To learn which
      of your own tables will turn external, give their definitions to the command hivesim check.
