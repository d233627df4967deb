name: Which tables partition discovery manages, and what it does to them
clusters:
  source: { version: hdp-3.1.5 }
  old: { version: hdp-2.6.5 }
steps:
  - sql: |
      CREATE EXTERNAL TABLE scans (code INT) PARTITIONED BY (gate INT) LOCATION '/feeds/scans';
      CREATE EXTERNAL TABLE quiet (code INT) PARTITIONED BY (gate INT) LOCATION '/feeds/scans'
        TBLPROPERTIES ('discover.partitions'='false');
      CREATE EXTERNAL TABLE cloud (code INT) PARTITIONED BY (gate INT) LOCATION 's3a://bucket/scans';
      ALTER TABLE scans ADD PARTITION (gate=9) LOCATION '/elsewhere';
      dfs -mkdir -p /feeds/scans/gate=1 /feeds/scans/gate=two /feeds/scans/junk;
  - advance: 11m
  - { sql: SHOW PARTITIONS scans, rows: [gate=1, gate=9] }
  - { sql: SHOW PARTITIONS quiet, rows: [] }
  - note: A partition goes with its directory, inside the table's or outside.
    sql: dfs -rmdir /elsewhere
  - advance: 5m
  - { sql: SHOW PARTITIONS scans, rows: [gate=1] }
  - sql: dfs -rmdir /feeds/scans/gate=1
  - advance: 3650d
  - { sql: SHOW PARTITIONS scans, rows: [] }
  - note: A transactional table's partition expires only once the task gets its lock.
    sql: |
      CREATE TABLE visits (id INT) PARTITIONED BY (gate INT)
        TBLPROPERTIES ('discover.partitions'='true', 'partition.retention.period'='60');
      INSERT INTO visits VALUES (1, 1);
  - { sql: SELECT * FROM visits, as: reader, hold: query.read }
  - advance: 11m
  - { continue: reader, rows: [[1, 1]] }
  - advance: 5m
  - { sql: SHOW PARTITIONS visits, rows: [] }
  - note: MSCK heeds the retention period only when it is told to.
    sql: |
      ALTER TABLE quiet SET TBLPROPERTIES ('partition.retention.period'='1 day');
      ALTER TABLE quiet ADD PARTITION (gate=3);
      SET hive.msck.path.validation=skip;
  - advance: 2d
  - { sql: MSCK REPAIR TABLE quiet DROP PARTITIONS, rows: [] }
  - sql: |
      SET metastore.msck.repair.enable.partition.retention=true;
      MSCK REPAIR TABLE quiet DROP PARTITIONS;
  - { sql: SHOW PARTITIONS quiet, rows: [] }
  - note: HDP 2.6.5 has no such task.
    on: old
    sql: |
      CREATE EXTERNAL TABLE scans (code INT) PARTITIONED BY (gate INT) LOCATION '/feeds/scans'
        TBLPROPERTIES ('discover.partitions'='true');
      dfs -mkdir /feeds/scans/gate=1;
  - advance: 11m
  - { sql: SHOW PARTITIONS scans, on: old, rows: [] }
