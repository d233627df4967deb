name: A failure that no retry mends, such as expired events, leaves _non_recoverable in the latest dump
about: >-
  On Hive 4 a failure with a code above 40000 writes that file, with the error in it. Until it is gone, every dump and
  load of the database is refused. Here the events had expired, after metastore.repl.event.db.listener.timetolive.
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
  - sql: INSERT INTO sales.orders VALUES (2)
  - advance: 12d
  - sql: INSERT INTO sales.orders VALUES (3)
  - sql: REPL DUMP sales
    error: Notification events are missing in the meta store
    symptom: { codes: [40006] }
  - sql: REPL DUMP sales
    error: Replication failed with non recoverable error
    symptom: { codes: [40011] }
  - diagnosis: Ask the replica for its last event.
    sql: REPL STATUS sales
    on: replica
    save: status
    lacks: ["NULL"]
  - diagnosis: The source's oldest event is not the next one.
    metastore: SELECT min(EVENT_ID) - ${status} - 1 AS lost_events FROM NOTIFICATION_LOG
    rows: [{ lost_events: { gt: 0 } }]
  - note: No retry brings events back. Delete the database's dumps, the marker with them, and drop the replica.
    remedy: bootstrap
    sql: dfs -rm -r -skipTrash /apps/hive/repl/c2FsZXM=
  - { sql: DROP DATABASE sales CASCADE, on: replica }
  - repeat: 2
    steps:
      - sql: REPL DUMP sales
      - { sql: REPL LOAD sales INTO sales, on: replica }
  - { diff: sales, rows: [] }
