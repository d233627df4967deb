name: A worker discards its output after a rename or a drop
clusters:
  source: {}
steps:
  - sql: CREATE TABLE t (id INT); INSERT INTO t VALUES (1); INSERT INTO t VALUES (2); ALTER TABLE t COMPACT 'major'
  - { advance: 5s, as: worker, hold: compact.write }
  - sql: ALTER TABLE t RENAME TO u; CREATE TABLE t (id INT)
  - continue: worker
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [] }
  - { ls: /warehouse/tablespace/managed/hive/u, rows: [delta_0000001_0000001_0000, delta_0000002_0000002_0000] }
  - sql: ALTER TABLE u COMPACT 'major'
  - { advance: 5s, as: worker, hold: { at: compact.write, table: u } }
  - sql: DROP TABLE u; CREATE TABLE u (id INT)
  - continue: worker
  - { ls: /warehouse/tablespace/managed/hive/u, rows: [] }
  - sql: |
      CREATE TABLE p (id INT) PARTITIONED BY (k INT);
      INSERT INTO p VALUES (1, 1);
      ALTER TABLE p PARTITION (k = 1) COMPACT 'major';
  - { advance: 5s, as: worker, hold: compact.write }
  - sql: ALTER TABLE p PARTITION (k = 1) RENAME TO PARTITION (k = 2); ALTER TABLE p ADD PARTITION (k = 1)
  - continue: worker
  - { ls: /warehouse/tablespace/managed/hive/p/k=2, rows: [delta_0000001_0000001_0000] }
  - { sql: SELECT * FROM p, rows: [[1, 2]] }
