name: Files from before a conversion keep their ROW__IDs in a base
clusters:
  source:
    conf: { hive.strict.managed.tables: false, hive.create.as.acid: false, hive.create.as.insert.only: false }
steps:
  - sql: |
      CREATE TABLE t (id INT) STORED AS ORC;
      INSERT INTO t VALUES (1), (2);
      INSERT INTO t VALUES (3);
      ALTER TABLE t SET TBLPROPERTIES ('transactional'='true');
      DELETE FROM t WHERE id = 1;
  - advance: 10m
  - { ls: /warehouse/tablespace/managed/hive/t, rows: [base_10000001] }
  - sql: SELECT id, ROW__ID.writeid, ROW__ID.rowid FROM t
    rows: [[2, 0, 1], [3, 0, 2]]
