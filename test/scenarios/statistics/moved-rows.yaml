name: Statistics vouch for no rows that an import, an exchange or a failover has changed
steps:
  - sql: |
      CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr');
      USE d;
      CREATE TABLE t (n INT);
      INSERT INTO t VALUES (1);
      EXPORT TABLE t TO '/exported';
      CREATE EXTERNAL TABLE a (n INT) PARTITIONED BY (p INT);
      CREATE EXTERNAL TABLE b (n INT) PARTITIONED BY (p INT);
      INSERT INTO a VALUES (50, 1);
      ALTER TABLE b EXCHANGE PARTITION (p = 1) WITH TABLE a;
      INSERT INTO b VALUES (2, 1);
      IMPORT EXTERNAL TABLE imported FROM '/exported';
  - { metastore: SELECT * FROM PART_COL_STATS, rows: [] }
  - { sql: SHOW TBLPROPERTIES imported, lacks: [{ prpt_name: COLUMN_STATS_ACCURATE }] }
  - { sql: REPL DUMP d, as: job, hold: dump.table }
  - note: The bootstrap takes the statistics of this INSERT, and not its rows.
    sql: INSERT INTO t VALUES (2)
  - { continue: job, save: dump }
  - { sql: "REPL LOAD d FROM '${dump.dump_dir}'", on: replica }
  - { sql: SELECT count(*) FROM d.t, on: replica, rows: [1] }
  - { promote: d, on: replica }
  - { sql: INSERT INTO d.t VALUES (3); SELECT count(*) FROM d.t, on: replica, rows: [2] }
