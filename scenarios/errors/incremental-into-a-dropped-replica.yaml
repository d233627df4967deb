name: The replica was dropped, and the source's dumps were kept
about: >-
  A Hive 4 dump goes on from the previous one, and never asks the replica. So the dump is incremental, and its load
  trips over the missing database.
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { unacknowledged-bootstrap-is-stuck: false }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
  - repeat: 2
    steps:
      - sql: REPL DUMP sales
      - { sql: REPL LOAD sales INTO sales, on: replica }
  - { sql: DROP DATABASE sales CASCADE, on: replica }
  - sql: REPL DUMP sales
  - sql: REPL LOAD sales INTO sales
    on: replica
    error: NullPointerException
    symptom: { words: [ReplLoadTask ... NullPointerException] }
  - note: Delete the database's dumps. The next dump is then a bootstrap.
    remedy: bootstrap
    sql: dfs -rm -r -skipTrash /apps/hive/repl/c2FsZXM=
  - repeat: 2
    steps:
      - sql: REPL DUMP sales
      - { sql: REPL LOAD sales INTO sales, on: replica }
  - { diff: sales, rows: [] }
