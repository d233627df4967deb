name: A write counts the files that are there, whoever else has brought or counted them
steps:
  - sql: |
      CREATE EXTERNAL TABLE t (n INT) LOCATION '/data/t';
      INSERT OVERWRITE TABLE t VALUES (1);
  - note: The second write counts the first one's file, which the first must not add again.
    sql: INSERT INTO t VALUES (2)
    as: slow
    hold: write.log
  - sql: INSERT INTO t VALUES (3)
  - continue: slow
  - { sql: SHOW TBLPROPERTIES t, contains: [[numFiles, 3], [totalSize, 6]] }
  - { sql: INSERT INTO t VALUES (4), as: slow, hold: write.move }
  - sql: dfs -cp /data/t/000000_0 /data/t/copied
  - continue: slow
  - { sql: SHOW TBLPROPERTIES t, contains: [[numFiles, 5], [totalSize, 10]] }
  - sql: |
      ALTER TABLE t SET TBLPROPERTIES ('numFiles'='99');
      INSERT INTO t VALUES (5);
  - { sql: SHOW TBLPROPERTIES t, contains: [[numFiles, 6]] }
  - sql: |
      CREATE EXTERNAL TABLE twin (n INT) LOCATION '/data/t';
      INSERT INTO twin VALUES (6);
      INSERT INTO t VALUES (7);
  - { sql: SHOW TBLPROPERTIES t, contains: [[numFiles, 8]] }
