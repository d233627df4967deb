name: Conversion renames files, and a table that fails keeps its database in place
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - { put: /tmp/odd, text: "" }
  - sql: |
      CREATE DATABASE d;
      CREATE TABLE d.flat (id INT) STORED AS ORC;
      CREATE TABLE d.buckets (id INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
      CREATE TABLE d.parts (id INT) PARTITIONED BY (p INT);
      CREATE TABLE d.theirs (id INT) PARTITIONED BY (p INT);
      ALTER TABLE d.parts ADD PARTITION (p=1) PARTITION (p=2) LOCATION '/elsewhere';
      ALTER TABLE d.theirs ADD PARTITION (p=1);
      dfs -chown etl /apps/hive/warehouse/d.db/theirs/p=1;
      INSERT INTO d.parts PARTITION (p) VALUES (1, 1), (2, 2);
      INSERT INTO d.flat VALUES (1);
      INSERT INTO d.flat VALUES (2);
      INSERT INTO d.buckets VALUES (1), (2);
      INSERT INTO d.buckets VALUES (3);
      CREATE DATABASE e;
      CREATE TABLE e.odd (id INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC;
      dfs -mv /tmp/odd /apps/hive/warehouse/e.db/odd/data;
  - upgrade: source
    to: hdp-3.1
    contains: [{ table: e.odd, after: managed }, { table: d.theirs, after: external }]
  - { ls: /warehouse/tablespace/managed/hive/d.db/flat, rows: [delta_0000001_0000001, delta_0000002_0000002] }
  - { ls: /warehouse/tablespace/managed/hive/d.db/buckets, rows: [000000_0, 000001_0, delta_0000001_0000001] }
  - { ls: /warehouse/tablespace/managed/hive/d.db/buckets/delta_0000001_0000001, rows: [000001_0] }
  - { ls: /warehouse/tablespace/managed/hive/d.db/parts, rows: [p=1] }
  - { sql: SELECT * FROM d.parts, rows: [[1, 1], [2, 2]] }
  - { sql: DELETE FROM d.buckets WHERE id = 3; SELECT * FROM d.buckets, rows: [1, 2] }
  - { sql: DELETE FROM d.flat WHERE id = 1; SELECT * FROM d.flat, rows: [2] }
  - metastore: SELECT NAME, DB_LOCATION_URI FROM DBS WHERE NAME <> 'default'
    rows:
      [
        [d, "hdfs://source:8020/warehouse/tablespace/managed/hive/d.db"],
        [e, "hdfs://source:8020/apps/hive/warehouse/e.db"],
      ]
