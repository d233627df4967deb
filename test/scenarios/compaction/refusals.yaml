name: COMPACT refuses what it cannot queue
clusters:
  source: {}
steps:
  - sql: |
      CREATE EXTERNAL TABLE e (id INT);
      CREATE TABLE t (id INT) PARTITIONED BY (a INT, b INT);
      INSERT INTO t VALUES (1, 1, 1), (2, 1, 2);
  - { sql: ALTER TABLE e COMPACT 'major', error: 10286 }
  - { sql: ALTER TABLE t COMPACT 'tiny', error: 10282 }
  - { sql: ALTER TABLE t COMPACT 'major', error: 10283 }
  - { sql: ALTER TABLE t PARTITION (a = 1) COMPACT 'major', error: 10284 }
  - { sql: ALTER TABLE t PARTITION (a = 2) COMPACT 'major', error: 10214 }
  - sql: |
      ALTER TABLE t PARTITION (b = 2) COMPACT 'MAJOR';
      ALTER TABLE t PARTITION (b = 2) COMPACT 'minor' AND WAIT;
  - metastore: SELECT CQ_PARTITION, CQ_TYPE, CQ_STATE FROM COMPACTION_QUEUE
    rows: [[a=1/b=2, a, i]]
