name: Streamed rows land in their own partitions on the replica
covers:
  - TestReplicationOfHiveStreaming.testHiveStreamingStaticPartitionWithTxnBatchSizeAsOne
  - TestReplicationOfHiveStreaming.testHiveStreamingDynamicPartitionWithTxnBatchSizeAsOne
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT) PARTITIONED BY (p INT);
  - { sql: REPL DUMP shop, save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { stream: fixed, table: shop.b, partition: { p: 7 }, write: [1], end: commit }
  - { stream: dynamic, table: shop.c, write: [[2, 8], [3, 9]], end: commit }
  - { stream: fixed, write: [4] }
  - { stream: dynamic, write: [[5, 8]] }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT * FROM b, on: replica, rows: [[1, 7]] }
  - { sql: SELECT * FROM c, on: replica, rows: [[2, 8], [3, 9]] }
