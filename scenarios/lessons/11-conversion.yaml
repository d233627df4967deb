name: The upgrade turns a table external
about: >-
  The upgrade to HDP 3 converts every plain table, and not all in the same way. One that turns external
  leaves its policy. See what the build that operators really run then does to its copy.
covers: [U2, E1]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-3.1.5 }
steps:
  - note: >-
      The source is on HDP 2.6.5, and the replica is on HDP 3 already. Its version here is hdp-3.1.5,
      the build as it was shipped, with its known bugs. We make two plain tables that look alike.
    sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.items (name STRING) STORED AS ORC;
      CREATE TABLE sales.scores (score INT) STORED AS ORC;
      INSERT INTO sales.items VALUES ('tea');
      INSERT INTO sales.scores VALUES (7);
  - note: One thing differs. A Spark job writes the scores, so their folder belongs to the user spark.
    sql: dfs -chown -R spark /apps/hive/warehouse/sales.db/scores
  - note: A policy, a job that dumps and loads, copies both tables.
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
      No. Hive must own the files of a transactional table. A table whose folder has another owner
      becomes external: a definition over files that Hive does not manage.
  - note: A policy leaves external tables out, unless it is told otherwise. Its next run succeeds.
    replicate: dr
    breaks: [converges]
  - ask: The replica had the score before that run. Does it still?
    sql: SELECT * FROM sales.scores
    on: replica
    rows: []
  - note: >-
      No. The load made the replica's table external too, and deleted its old folder. It expected a
      copy of the external files to follow, and none did. This is the bug HIVE-21471.
  - note: The repair is to include external tables. The policy then bootstraps them once.
    policy: dr
    external-tables: true
  - replicate: dr
  - sql: SELECT * FROM sales.scores
    on: replica
    rows: [7]
  - note: >-
      Remember: include external tables before the first run after the upgrade. To learn which of
      your own tables will turn external, give their definitions to hivesim check.
