name: The metastore finds and expires an external table's partitions by itself
about: >-
  CREATE EXTERNAL TABLE sets discover.partitions, and a task compares such tables with their directories every
  five minutes. It leaves a replica's tables alone, so their partitions arrive as events.
steps:
  - sql: |
      CREATE DATABASE gates WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE EXTERNAL TABLE gates.scans (code INT) PARTITIONED BY (gate STRING) LOCATION '/feeds/scans';
  - sql: REPL DUMP gates WITH ('hive.repl.include.external.tables'='true')
    save: boot
  - sql: REPL LOAD gates FROM '${boot.dump_dir}'
    on: replica
  - note: Another program writes a directory. Nobody runs MSCK.
    put: /feeds/scans/gate=g7/batch.txt
    text: "81\n"
  - { sql: SELECT * FROM gates.scans, rows: [] }
  - advance: 5m
  - { sql: SELECT * FROM gates.scans, rows: [[81, g7]] }
  - sql: REPL DUMP gates FROM ${boot.last_repl_id} WITH ('hive.repl.include.external.tables'='true')
    save: next
  - sql: REPL LOAD gates FROM '${next.dump_dir}'
    on: replica
  - { sql: SELECT * FROM gates.scans, on: replica, rows: [[81, g7]] }
  - note: The task passes over a table that has repl.last.id, so it finds nothing on the replica.
    sql: dfs -mkdir /feeds/scans/gate=g8
    on: replica
  - advance: 1h
  - { sql: SHOW PARTITIONS gates.scans, on: replica, rows: [gate=g7] }
  - note: A partition that outlives the retention period is dropped. Without purge, its directory would be found again.
    sql: ALTER TABLE gates.scans SET TBLPROPERTIES ('partition.retention.period'='2h', 'external.table.purge'='true')
  - advance: 30m
  - { sql: SHOW PARTITIONS gates.scans, rows: [gate=g7] }
  - advance: 1h
  - { sql: SHOW PARTITIONS gates.scans, rows: [] }
  - { ls: /feeds/scans, rows: [] }
