name: An insert-only table has deltas of plain files, and takes no UPDATE or DELETE
covers: [A1]
vars: { t: /warehouse/tablespace/managed/hive/web.db/clicks }
steps:
  - sql: CREATE DATABASE web
  - sql: USE web
  - sql: CREATE TABLE clicks (id INT, page STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE
  - sql: SHOW TBLPROPERTIES clicks('transactional_properties')
  - sql: INSERT INTO clicks VALUES (1, 'home'), (2, NULL)
  - sql: INSERT INTO clicks VALUES (3, 'cart')
  - ls: ${t}
  - ls: ${t}/delta_0000001_0000001_0000
  - cat: ${t}/delta_0000001_0000001_0000/000000_0
  - sql: SELECT id, page, INPUT__FILE__NAME FROM clicks
  - { sql: UPDATE clicks SET page = 'x', error: insert-only transactional }
  - { sql: DELETE FROM clicks, error: insert-only transactional }
  - sql: INSERT INTO clicks SELECT * FROM clicks WHERE id = 99
  - note: &empty "Differs: MapReduce writes an empty delta for an insert of no rows, and Tez does not."
    ls: ${t}
  - sql: INSERT OVERWRITE TABLE clicks SELECT * FROM clicks WHERE id > 1
  - note: *empty
    ls: ${t}
  - note: "Differs: MapReduce had a task, and so a file, for each input, and hivesim has one writer."
    sql: dfs -ls -C ${t}/base_*
  - sql: SELECT * FROM clicks
  - metastore: SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'web'
  - sql: TRUNCATE TABLE clicks
  - ls: ${t}
  - sql: SELECT * FROM clicks
  - sql: CREATE TABLE visits (id INT) PARTITIONED BY (wk INT) STORED AS TEXTFILE
  - sql: INSERT INTO visits PARTITION (wk) VALUES (1, 1), (2, 2)
  - sql: INSERT OVERWRITE TABLE visits PARTITION (wk = 2) VALUES (3)
  - sql: SELECT id, wk, INPUT__FILE__NAME FROM visits
