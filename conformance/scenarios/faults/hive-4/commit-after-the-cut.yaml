name: A write that only commits after an unplanned failover stays on the old source, and the two sides differ for good
covers: [failback-misses-changes]
ignores: all
vars:
  hive: hive-4.0
  root: "'hive.repl.rootdir'='hdfs://source:8020/apps/hive/repl'"
  back: "'hive.repl.rootdir'='hdfs://replica:8020/apps/hive/back'"
  dump: REPL DUMP shop WITH (${root})
  load: REPL LOAD shop INTO shop WITH (${root})
steps:
  - sql: CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: CREATE TABLE shop.orders (id INT)
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - { sql: INSERT INTO shop.orders VALUES (5), as: etl, hold: txn.commit }
  - sql: ${dump}
  - { sql: "${load}", on: replica }
  - note: Replication stops here. The commit is the only event that the replica lacks, and it names no table.
    continue: etl
  - { promote: shop, on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica, save: first }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { ls: "${first.dump_dir}/table_diff_complete", on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: INSERT INTO shop.orders VALUES (4), on: replica }
  - { sql: "REPL DUMP shop WITH (${back})", on: replica }
  - sql: REPL LOAD shop INTO shop WITH (${back})
  - { sql: SELECT * FROM shop.orders, on: replica }
  - sql: SELECT * FROM shop.orders
