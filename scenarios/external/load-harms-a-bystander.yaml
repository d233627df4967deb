name: External data replaces the files of the replica's own table
about: >-
  A load copies external data to the source's path, and deletes whatever else is there.
  A base directory keeps it away from the replica's own tables.
clusters: { source: {}, careful: {}, careless: {} }
steps:
  - sql: CREATE DATABASE sales; CREATE EXTERNAL TABLE sales.feed (line STRING) LOCATION '/landing/feed'
  - { put: /landing/feed/today, text: "from the source\n" }
  - note: Both replicas have a table of their own in a directory of the same name.
    on: careful
    sql: &own CREATE DATABASE own; CREATE EXTERNAL TABLE own.feed (line STRING) LOCATION '/landing/feed'; INSERT INTO own.feed VALUES ('local')
  - { on: careless, sql: *own }

  - { policy: safe, database: sales, to: careful, external-tables: true, external-base-dir: /replicated }
  - replicate: safe
  - { on: careful, sql: SELECT * FROM own.feed, rows: [local] }

  - { policy: unsafe, database: sales, to: careless, external-tables: true }
  - note: Without a base directory the load succeeds, and the replica's own row is gone.
    replicate: unsafe
    breaks: [contained]
  - { on: careless, sql: SELECT * FROM own.feed, rows: [from the source] }
