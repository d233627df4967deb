name: External tables that HDP 2.6.5 sent as managed become external after its upgrade
clusters: { source: { version: hdp-2.6.5 }, replica: { version: hdp-2.6.5 } }
steps:
  - sql: |
      CREATE DATABASE d;
      CREATE EXTERNAL TABLE d.e (id INT) LOCATION '/data/e';
      INSERT INTO d.e VALUES (1);
  - { policy: dr, database: d, with: { hive.repl.include.external.tables: true } }
  - replicate: dr
  - { upgrade: replica, to: hdp-3.1, rows: [{ table: d.e, before: managed, after: insert-only }] }
  - { upgrade: source, to: hdp-3.1 }
  - { policy: dr, external-tables: true }
  - replicate: dr
  - { metastore: SELECT TBL_TYPE FROM TBLS, on: replica, rows: [EXTERNAL_TABLE] }
  - { ls: /data/e, on: replica, rows: [000000_0] }
  - { diff: d, rows: [] }
