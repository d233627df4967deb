name: A column that is added with CASCADE reaches the replica's table, but not its partitions
covers: [cascade-logs-no-partitions]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
  columns: SELECT COLUMN_NAME FROM PARTITIONS p JOIN SDS s ON s.SD_ID = p.SD_ID JOIN COLUMNS_V2 c ON c.CD_ID = s.CD_ID
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT) PARTITIONED BY (wk INT)
  - sql: ALTER TABLE shop.orders ADD PARTITION (wk=1)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - sql: ALTER TABLE shop.orders ADD COLUMNS (item STRING) CASCADE
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - metastore: ${columns}
  - { note: The replica's partition should have both columns too., metastore: "${columns}", on: replica }
