name: External tables are left out unless the dump includes them
about: >-
  With the include switch a dump lists their directories, and the load mirrors each below the base directory. A
  partition that lies elsewhere gets a line of its own.
covers: [E1]
steps:
  - sql: |
      CREATE DATABASE web WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE web.users (id INT);
      CREATE EXTERNAL TABLE web.logs (id INT) PARTITIONED BY (day INT) LOCATION '/data/logs';
      ALTER TABLE web.logs ADD PARTITION (day=1) PARTITION (day=2) LOCATION '/archive/two';
  - { put: /data/logs/day=1/a, text: "1\n" }
  - { put: /archive/two/a, text: "2\n" }
  - sql: REPL DUMP web
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}'
    on: replica
  - sql: SHOW TABLES IN web
    on: replica
    rows: [users]
  - sql: DROP DATABASE web CASCADE
    on: replica
  - sql: REPL DUMP web WITH ('hive.repl.include.external.tables'='true')
    save: boot
  - sql: REPL LOAD web FROM '${boot.dump_dir}' WITH ('hive.repl.replica.external.table.base.dir'='/dr')
    on: replica
  - cat: ${boot.dump_dir}/web/_external_tables_info
    count: 2
  - sql: SELECT id, INPUT__FILE__NAME FROM web.logs
    on: replica
    rows:
      - [1, "hdfs://replica:8020/dr/data/logs/day=1/a"]
      - [2, "hdfs://replica:8020/dr/archive/two/a"]
