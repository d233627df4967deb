name: A policy keeps running, unchanged, through both upgrades
about: >
  An upgrade keeps the event log, its counter and every repl.last.id, so a policy goes on from
  where it was. The replica is upgraded first. Here it is also behind when the source's files move.
covers: [U2]
clusters:
  source: { version: hdp-2.6.5 }
  replica: { version: hdp-2.6.5 }
steps:
  - sql: |
      CREATE DATABASE sales;
      CREATE TABLE sales.visits (id INT) PARTITIONED BY (day STRING) STORED AS ORC;
      INSERT INTO sales.visits PARTITION (day='mon') VALUES (1);
  - { policy: dr, database: sales }
  - replicate: dr
  - { sql: REPL STATUS sales, on: replica, save: before }
  - upgrade: replica
    to: hdp-3.1
    rows: [[sales.visits, managed, full-acid, "hdfs://replica:8020/warehouse/tablespace/managed/hive/sales.db/visits"]]
  - { sql: REPL STATUS sales, on: replica, rows: ["${before}"] }
  - note: The table is plain on the source and ACID on the replica, so each insert arrives as a transaction.
    sql: INSERT INTO sales.visits PARTITION (day='mon') VALUES (2)
  - replicate: dr
  - ls: /warehouse/tablespace/managed/hive/sales.db/visits/day=mon
    on: replica
    rows: [000000_0, delta_10000001_10000001_0000]
  - note: This insert has not been replicated when the upgrade renames its file and moves its table.
    sql: INSERT INTO sales.visits PARTITION (day='mon') VALUES (3)
  - { upgrade: source, to: hdp-3.1 }
  - { ls: /apps/hive/warehouse/sales.db, rows: [] }
  - note: Its event names the old path. The upgrade has left a copy in the change management root.
    replicate: dr
  - { sql: SELECT id FROM sales.visits, on: replica, rows: [1, 2, 3] }
  - ask: Did the policy need another bootstrap?
    runs: dr
    rows:
      - { kind: bootstrap, state: succeeded }
      - { kind: incremental, state: succeeded }
      - { kind: incremental, state: succeeded }
