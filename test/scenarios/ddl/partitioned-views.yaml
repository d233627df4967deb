name: A partitioned view keeps a list of partitions, which replicates
steps:
  - sql: |
      CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr');
      USE shop;
      CREATE TABLE sales (id INT, day STRING);
      INSERT INTO sales VALUES (1, 'mon'), (2, 'tue');
      CREATE VIEW ready (n, d) PARTITIONED ON (d) AS SELECT * FROM sales;
      ALTER VIEW ready ADD PARTITION (d='mon') PARTITION (d='sun');
  - note: The partitions do not limit what the view reads.
    sql: SELECT * FROM ready
    rows: [[1, mon], [2, tue]]
  - { sql: "CREATE VIEW v PARTITIONED ON (id) AS SELECT id, day FROM sales", error: 10093 }
  - { sql: CREATE VIEW v PARTITIONED ON (id) AS SELECT id FROM sales, error: 10092 }
  - { sql: "CREATE VIEW odd AS SELECT id AS `_c1`, 7 FROM sales; SHOW COLUMNS IN odd", rows: [_c1, id] }
  - { sql: "SELECT id, `_c1` FROM odd", rows: [[1, 7], [2, 7]] }
  - sql: DROP VIEW odd
  - { sql: ALTER VIEW ready AS SELECT id FROM sales, error: 10217 }
  - { sql: ALTER TABLE ready ADD PARTITION (d='x'), error: 10131 }
  - { sql: ALTER VIEW ready ADD PARTITION (d='x') LOCATION '/x', error: LOCATION clause illegal }
  - sql: REPL DUMP shop
    save: boot
  - sql: REPL LOAD shop FROM '${boot.dump_dir}'
    on: replica
  - sql: |
      ALTER VIEW ready ADD IF NOT EXISTS PARTITION (d='tue');
      ALTER VIEW ready DROP PARTITION (d='sun');
      ALTER VIEW ready RENAME TO done;
  - sql: REPL DUMP shop FROM ${boot.last_repl_id}
    save: next
  - sql: REPL LOAD shop FROM '${next.dump_dir}'
    on: replica
  - { sql: SHOW PARTITIONS shop.done, on: replica, rows: [d=mon, d=tue] }
  - sql: DROP VIEW done
  - sql: REPL DUMP shop FROM ${next.last_repl_id}
    save: last
  - sql: REPL LOAD shop FROM '${last.dump_dir}'
    on: replica
  - { sql: SHOW TABLES IN shop, on: replica, rows: [sales] }
