name: On Hive 4 the dumps keep the place, and the two sides shake hands through files
about: >-
  No statement names an event or a path. Both sides look under hive.repl.rootdir, in a directory that is named for the
  database in Base64.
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
  - note: With no dump to load, a load succeeds and does nothing.
    sql: REPL LOAD sales INTO sales
    on: replica
  - { sql: SHOW DATABASES, on: replica, rows: [default] }
  - note: With no earlier dump, a dump is a bootstrap. It marks the database as a source by itself.
    sql: REPL DUMP sales
    save: boot
  - metastore: SELECT PARAM_KEY, PARAM_VALUE FROM DATABASE_PARAMS
    rows: [[repl.source.for, default_REPL DUMP sales]]
  - { ls: "${boot.dump_dir}/hive/metadata/sales/orders", rows: [_metadata] }
  - { ls: "${boot.dump_dir}/hive/data/sales/orders", rows: [_files] }
  - sql: INSERT INTO sales.orders VALUES (2)
  - ask: The bootstrap has not been loaded. What does another dump give?
    sql: REPL DUMP sales
    rows: []
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - note: The load has written _finished_load. This dump fails half way, and leaves how far it came.
    sql: REPL DUMP sales
    fault: { at: dump.event, table: orders, kind: error }
    error: true
  - { ls: /apps/hive/repl/c2FsZXM=, count: 2 }
  - note: An unfinished dump is not loaded.
    sql: REPL LOAD sales INTO sales
    on: replica
  - { sql: REPL STATUS sales, on: replica, rows: ["${boot.last_repl_id}"] }
  - note: The next one goes on in the same directory, and deletes the bootstrap when it has finished.
    sql: REPL DUMP sales
    save: inc
  - { ls: /apps/hive/repl/c2FsZXM=, count: 1 }
  - { ls: "${inc.dump_dir}/hive", rows: [_dumpmetadata, _events_dump, _finished_dump, events_batch_1] }
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - { diff: sales, rows: [] }
  - note: Changed patterns need no REPLACE. The load drops what they leave out.
    sql: REPL DUMP sales.'.*'.'orders'
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - { sql: SHOW TABLES IN sales, on: replica, rows: [] }
  - { sql: REPL DUMP sales, save: wider }
  - { ls: "${wider.dump_dir}/hive/_bootstrap/metadata/sales", rows: [orders] }
  - { sql: REPL LOAD sales INTO sales, on: replica }
  - { diff: sales, rows: [] }
