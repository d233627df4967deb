name: Replication ran on in the old direction after the way back had begun
about: >-
  The first dump of a fail-back notes where replication stopped. If a load from the old source moves the replica past
  that, the list of changed tables no longer fits.
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { unacknowledged-bootstrap-is-stuck: false }
vars:
  back: "WITH ('hive.repl.rootdir'='hdfs://replica:8020/apps/hive/back')"
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
  - repeat: 2
    steps:
      - sql: REPL DUMP sales
      - { sql: REPL LOAD sales INTO sales, on: replica }
  - { sql: "REPL DUMP sales ${back}", on: replica }
  - sql: REPL LOAD sales INTO sales ${back}
  - sql: |
      INSERT INTO sales.orders VALUES (2);
      REPL DUMP sales;
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - sql: REPL DUMP sales ${back}
    on: replica
    error: Database event id changed post table diff generation
    symptom: { codes: [40019] }
  - note: Stop the old direction, delete the dumps of the way back, and begin it again.
    remedy: repair
    sql: dfs -rm -r -skipTrash /apps/hive/back
    on: replica
  - repeat: 2
    steps:
      - { sql: "REPL DUMP sales ${back}", on: replica }
      - sql: REPL LOAD sales INTO sales ${back}
  - { diff: sales, from: replica, to: source, rows: [] }
