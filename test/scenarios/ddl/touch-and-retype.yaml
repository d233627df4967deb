name: TOUCH logs an event, and old files survive a forced change of type
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); USE d;
      CREATE TABLE t (a STRING, b DATE) PARTITIONED BY (p INT);
      INSERT INTO t VALUES ('7', '2024-01-01', 1), ('x', NULL, 1)
  - { metastore: SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG, save: mark }
  - sql: ALTER TABLE t TOUCH; ALTER TABLE t TOUCH PARTITION (p=1)
  - metastore: SELECT EVENT_TYPE FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark} AND EVENT_TYPE LIKE 'ALTER%'
    rows: [ALTER_TABLE, ALTER_PARTITION]
  - { sql: ALTER TABLE t CHANGE a a INT, error: incompatible }
  - sql: |
      SET hive.metastore.disallow.incompatible.col.type.changes=false;
      ALTER TABLE t CHANGE a a INT CASCADE; ALTER TABLE t CHANGE b b ARRAY<INT> CASCADE
  - { sql: "SELECT a, b FROM t", rows: [[7, null], [null, null]] }
