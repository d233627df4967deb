name: HDP 2.6.5 exports plain tables to HDP 3, and its ACID tables only as raw deltas
clusters:
  source: { version: hdp-2.6.5 }
  replica: {}
steps:
  - sql: |
      CREATE TABLE a STORED AS ORC AS SELECT 1 AS id;
      CREATE TABLE t (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true');
      INSERT INTO t VALUES (2);
      ALTER TABLE a CONCATENATE;
      EXPORT TABLE a TO '/out/a';
      EXPORT TABLE t TO '/out/t';
  - { sql: EXPORT TABLE a TO '/out/a', error: Target is not an empty directory }
  - { sql: IMPORT TABLE a2 FROM '/out/a'; SELECT * FROM a2, rows: [1] }
  - { sql: ALTER TABLE t CONCATENATE, error: bucketed tables }
  - { sql: dfs -ls -d -C /out/t/data/delta_*, count: 1 }
  - { sql: IMPORT TABLE t2 FROM '/out/t', error: does not emulate IMPORT of or into an ACID version 1 table }
  - { sql: "IMPORT FROM 'hdfs://source:8020/out/t'", on: replica, error: does not emulate IMPORT of or into an ACID version 1 table }
  - { sql: "CREATE TABLE a (id INT); IMPORT FROM 'hdfs://source:8020/out/a'", on: replica }
  - { sql: UPDATE a SET id = id + 1; SELECT * FROM a, on: replica, rows: [2] }
