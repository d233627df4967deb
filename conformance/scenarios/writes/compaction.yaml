name: A compaction merges deltas and keeps each ROW__ID
vars: { db: /warehouse/tablespace/managed/hive/shop.db }
steps:
  - sql: CREATE DATABASE shop
  - sql: USE shop
  - sql: CREATE TABLE minor (id INT, item STRING)
  - sql: INSERT INTO minor VALUES (1, 'tea'), (2, 'jam')
  - sql: UPDATE minor SET item = 'oat' WHERE id = 2
  - sql: INSERT INTO minor VALUES (3, 'rye')
  - sql: ALTER TABLE minor COMPACT 'minor' AND WAIT
  - ls: ${db}/minor
  - ls: ${db}/minor/delta_0000001_0000003
  - sql: SELECT ROW__ID, id, item, INPUT__FILE__NAME FROM minor
  - metastore: SELECT CQ_TABLE, CQ_PARTITION, CQ_STATE, CQ_TYPE, CQ_HIGHEST_WRITE_ID FROM COMPACTION_QUEUE WHERE CQ_TABLE = 'minor'
  - sql: CREATE TABLE major (id INT) PARTITIONED BY (wk INT)
  - sql: INSERT INTO major VALUES (1, 1), (2, 1), (3, 2)
  - sql: DELETE FROM major WHERE id = 1
  - sql: INSERT INTO major VALUES (4, 2)
  - sql: ALTER TABLE major PARTITION (wk = 1) COMPACT 'major' AND WAIT
  - ls: ${db}/major/wk=1
  - ls: ${db}/major/wk=1/base_0000002
  - ls: ${db}/major/wk=2
  - sql: SELECT ROW__ID, id, INPUT__FILE__NAME FROM major
  - metastore: SELECT CQ_TABLE, CQ_PARTITION, CQ_STATE, CQ_TYPE, CQ_HIGHEST_WRITE_ID FROM COMPACTION_QUEUE WHERE CQ_TABLE = 'major'
  - { sql: ALTER TABLE major COMPACT 'major', error: You must specify a partition }
