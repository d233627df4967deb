name: Streamed rows show on the replica only once they commit
covers:
  - TestReplicationOfHiveStreaming.testHiveStreamingUnpartitionedWithTxnBatchSizeAsOne
  - TestReplicationOfHiveStreaming.testHiveStreamingStaticPartitionWithTxnBatchSizeAsOne
  - TestReplicationOfHiveStreaming.testHiveStreamingDynamicPartitionWithTxnBatchSizeAsOne
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE a (id INT);
      CREATE TABLE b (id INT) PARTITIONED BY (p INT);
      CREATE TABLE c (id INT) PARTITIONED BY (p INT);
  - { sql: REPL DUMP shop, save: boot }
  - { sql: "REPL LOAD copy FROM '${boot.dump_dir}'", on: replica }
  - { stream: flat, table: shop.a, write: [1] }
  - { stream: fixed, table: shop.b, partition: { p: 1 }, write: [2] }
  - { stream: dynamic, table: shop.c, write: [[3, 1], [4, 2]] }
  - { sql: "REPL DUMP shop FROM ${boot.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: USE copy, on: replica }
  - { sql: SELECT id FROM a UNION ALL SELECT id FROM b UNION ALL SELECT id FROM c, on: replica, rows: [] }
  - { stream: flat, end: commit }
  - { stream: fixed, end: commit }
  - { stream: dynamic, end: commit }
  - note: "This dump overlaps the last one."
  - { sql: "REPL DUMP shop FROM ${boot.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT id FROM a UNION ALL SELECT id FROM b UNION ALL SELECT id FROM c, on: replica, rows: [1, 2, 3, 4] }
  - { stream: flat, write: [5], end: abort }
  - { stream: fixed, write: [6], end: abort }
  - { stream: dynamic, write: [[7, 1], [8, 3]], end: abort }
  - { sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: dump }
  - { sql: "REPL LOAD copy FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT id FROM a UNION ALL SELECT id FROM b UNION ALL SELECT id FROM c, on: replica, rows: [1, 2, 3, 4] }
