name: A bootstrap dump has a directory for each table and partition, and its load keeps the write ids
covers: [A5, A7]
vars: { db: /warehouse/tablespace/managed/hive/shop.db }
steps:
  - sql: CREATE DATABASE shop COMMENT 'The shop' WITH DBPROPERTIES ('repl.source.for'='dr')
  - sql: USE shop
  - sql: CREATE TABLE sales (id INT, CONSTRAINT sales_key PRIMARY KEY (id) DISABLE NOVALIDATE) PARTITIONED BY (wk INT)
  - sql: INSERT INTO sales VALUES (1, 1), (2, 2)
  - sql: INSERT OVERWRITE TABLE sales PARTITION (wk = 2) VALUES (3)
  - sql: ALTER TABLE sales ADD PARTITION (wk = 3)
  - sql: CREATE TABLE clicks (id INT) STORED AS TEXTFILE
  - note: This write aborts, and takes write id 1 with it.
    sql: INSERT INTO clicks SELECT 1 WHERE assert_true(rand() > 2) IS NULL
    error: true
  - sql: INSERT INTO clicks VALUES (4)
  - sql: CREATE TABLE unused (id INT)
  - sql: CREATE VIEW recent AS SELECT id FROM sales WHERE wk > 1
  - { sql: REPL DUMP shop, save: boot }
  - ls: ${boot.dump_dir}
  - cat: ${boot.dump_dir}/_dumpmetadata
  - ls: ${boot.dump_dir}/shop
  - ls: ${boot.dump_dir}/shop/sales
  - ls: ${boot.dump_dir}/shop/sales/wk=1
  - cat: ${boot.dump_dir}/shop/sales/wk=1/_files
  - cat: ${boot.dump_dir}/shop/clicks/data/_files
  - ls: ${boot.dump_dir}/shop/unused
  - ls: ${boot.dump_dir}/shop/recent
  - { sql: "REPL LOAD backup FROM '${boot.dump_dir}'", on: replica }
  - { sql: REPL STATUS backup, on: replica }
  - { sql: SHOW DATABASES, on: replica }
  - { sql: SHOW TABLES IN backup, on: replica }
  - { sql: SHOW VIEWS IN backup, on: replica }
  - { sql: SHOW PARTITIONS backup.sales, on: replica }
  - { sql: "SELECT ROW__ID, id, wk, INPUT__FILE__NAME FROM backup.sales", on: replica }
  - note: "Differs: Hive, HDP too, hides the committed write ids above an aborted one after a bootstrap. That is the quirk rows-hidden-above-aborted-write, which hdp-3.1 lacks."
    sql: "SELECT id, INPUT__FILE__NAME FROM backup.clicks"
    on: replica
  - { ls: /warehouse/tablespace/managed/hive/backup.db, on: replica }
  - { ls: /warehouse/tablespace/managed/hive/backup.db/sales/wk=2, on: replica }
  - { ls: /warehouse/tablespace/managed/hive/backup.db/sales/wk=1/delta_0000001_0000001_0000, on: replica }
  - { metastore: "SELECT NWI_TABLE, NWI_NEXT FROM NEXT_WRITE_ID WHERE NWI_DATABASE = 'backup'", on: replica }
  - metastore: SELECT T2W_TABLE, T2W_WRITEID, TXN_STATE FROM TXN_TO_WRITE_ID JOIN TXNS ON TXN_ID = T2W_TXNID WHERE T2W_DATABASE = 'backup'
    on: replica
  - { metastore: SELECT CONSTRAINT_NAME FROM KEY_CONSTRAINTS, on: replica }
  - note: "Differs: HDP adds the flag that waits for a first incremental load, and hivesim a parameter of its own."
    metastore: SELECT PARAM_KEY FROM DATABASE_PARAMS
    on: replica
  # A view's text still names the source's database.
  - sql: SELECT * FROM backup.recent
    on: replica
    error: Table not found
