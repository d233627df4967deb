name: On Hive 4 external tables arrive without their data, unless the dump asks for it
about: >-
  They are included by default, as definitions only. The dump's base directory decides where the data goes, and the
  load's where the tables point, so both need the same.
clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" }
    quirks: { unacknowledged-bootstrap-is-stuck: false }
vars:
  base: "'hive.repl.replica.external.table.base.dir'='hdfs://replica:8020/dr'"
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE EXTERNAL TABLE sales.clicks (id INT) PARTITIONED BY (day INT) LOCATION '/data/clicks';
      INSERT INTO sales.clicks PARTITION (day=1) VALUES (1);
      REPL DUMP sales;
  - { sql: "REPL LOAD sales INTO sales WITH (${base})", on: replica }
  - { sql: SHOW PARTITIONS sales.clicks, on: replica, rows: [day=1] }
  - ask: The table and its partition are there. Are the rows?
    sql: SELECT id FROM sales.clicks
    on: replica
    rows: []
  - sql: REPL DUMP sales WITH (${base}, 'hive.repl.dump.metadata.only.for.external.table'='false')
    save: inc
  - cat: ${inc.dump_dir}/hive/_file_list_external
    rows: ["hdfs://source:8020/data/clicks#hdfs://replica:8020/dr/data/clicks#clicks#FALLBACK_COPY#null"]
  - { sql: "REPL LOAD sales INTO sales WITH (${base})", on: replica }
  - { sql: SELECT id FROM sales.clicks, on: replica, rows: [1] }
