name: A dump of a Hive 4 replica began the way back, and its load was refused
about: >-
  The dump of a database with repl.target.for is the first of a fail-back, whatever it was meant for. Only the old
  source can load it: a database that has repl.source.for, and is no replica itself.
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
  - { sql: REPL DUMP sales, on: replica, rows: [{ last_repl_id: -1 }] }
  - note: Both directions share the root directory here, so the replica's own load finds that dump.
    sql: REPL LOAD sales INTO sales
    on: replica
    error: Failover target is already marked as target
    symptom: true
  - sql: ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for'='')
  - sql: REPL LOAD sales INTO sales
    error: Failover target was not source of replication
    symptom: true
  - note: To fail back, load it on the old source, which must still have repl.source.for.
    remedy: statement
    sql: ALTER DATABASE sales SET DBPROPERTIES ('repl.source.for'='dr')
  - sql: REPL LOAD sales INTO sales
  - { sql: REPL DUMP sales, on: replica, count: 1 }
  - sql: REPL LOAD sales INTO sales
  - note: A database that got repl.target.for by hand has no place to go back to.
    sql: CREATE DATABASE copy WITH DBPROPERTIES ('repl.target.for'='true')
  - sql: REPL DUMP copy
    error: has repl.target.for, but no load has set its repl.last.id
    symptom: true
  - note: To bootstrap from a database, empty its repl.target.for.
    remedy: statement
    sql: ALTER DATABASE copy SET DBPROPERTIES ('repl.target.for'='')
  - { sql: REPL DUMP copy, count: 1 }
