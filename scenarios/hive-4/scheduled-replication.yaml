name: A scheduled dump and a scheduled load replicate unattended
about: >-
  Hive 4 needs no outside scheduler. The two sides never speak: the dump waits for the acknowledgement of its
  predecessor, and the load takes the dump that it finds. Each execution leaves a row in sys.replication_metrics.
clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0, quirks: { unacknowledged-bootstrap-is-stuck: false } }
vars:
  shared: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl', 'hive.repl.include.external.tables'='false'"
  metrics: >-
    SELECT scheduled_execution_id, dump_execution_id, get_json_object(metadata, '$.replicationType'),
    get_json_object(progress, '$.status') FROM sys.replication_metrics
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.orders (id INT);
      INSERT INTO sales.orders VALUES (1);
      CREATE SCHEDULED QUERY dump_sales EVERY 10 MINUTES AS REPL DUMP sales WITH (${shared});
  - sql: CREATE SCHEDULED QUERY load_sales CRON '0 5/10 * * * ?' AS REPL LOAD sales INTO sales WITH (${shared})
    on: replica
  - note: The load at 00:05 finds nothing. The dump at 00:10 is a bootstrap, which the load at 00:15 takes.
    advance: 17m
  - { sql: SELECT id FROM sales.orders, on: replica, rows: [1] }
  - { sql: "${metrics}", on: replica, rows: [[1, 0, null, SKIPPED], [2, 1, BOOTSTRAP, SUCCESS]] }

  - note: While the replica is down, one dump is made. The next ones have nothing to do.
    stop: replica
  - sql: INSERT INTO sales.orders VALUES (2)
  - advance: 15m
  - sql: ${metrics}
    rows: [[1, 1, BOOTSTRAP, SUCCESS], [2, 2, INCREMENTAL, SUCCESS], [3, 0, INCREMENTAL, SKIPPED]]
  - { sql: SELECT DISTINCT state FROM information_schema.scheduled_executions, rows: [FINISHED] }
  - note: The replica runs the load that it missed at its first poll.
    start: replica
  - advance: 1m
  - { sql: SELECT id FROM sales.orders, on: replica, rows: [1, 2] }

  - note: A load whose server dies stays EXECUTING until the metastore times it out. The next one finishes its work.
    sql: INSERT INTO sales.orders VALUES (3)
  - { advance: 13m, fault: { at: load.copy-file, kind: crash } }
  - advance: 12m
  - sql: SELECT state FROM information_schema.scheduled_executions WHERE scheduled_execution_id > 4 ORDER BY state
    on: replica
    rows: [FINISHED, TIMED_OUT]
  - { sql: SELECT id FROM sales.orders, on: replica, rows: [1, 2, 3] }
  - { diff: sales, rows: [] }
