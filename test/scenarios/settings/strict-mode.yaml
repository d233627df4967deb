name: Strict mode refuses unbounded sorts, cartesian products and scans of every partition
clusters: { source: {}, old: { version: hdp-2.6.5 } }
steps:
  - sql: &tables |
      CREATE EXTERNAL TABLE sales (id INT) PARTITIONED BY (day STRING);
      INSERT INTO sales PARTITION (day) VALUES (1, 'mon'), (2, 'tue'), (3, 'wed');
      CREATE EXTERNAL TABLE ids (id INT);
      INSERT INTO ids VALUES (1);
      SET hive.mapred.mode=strict;
  - { sql: SELECT id FROM ids ORDER BY id, error: Order by-s without limit are disabled }
  - { sql: SELECT id FROM ids ORDER BY id LIMIT 5, rows: [1] }
  - { sql: SELECT id FROM ids SORT BY id, rows: [1] }

  - { sql: "SELECT a.id FROM ids a, ids b", error: Cartesian products are disabled }
  - { sql: SELECT a.id FROM ids a LEFT JOIN ids b ON a.id < b.id, error: Cartesian products are disabled }
  - { sql: "SELECT a.id FROM ids a, ids b, ids c WHERE a.id = c.id AND b.id = 1", error: Cartesian products }
  - { sql: "SELECT a.id FROM ids a, ids b, ids c WHERE a.id = c.id AND b.id = c.id", rows: [1] }

  - { sql: SELECT id FROM sales WHERE id = 1, error: without a partition filter are disabled }
  - { sql: INSERT INTO ids SELECT id FROM sales, error: without a partition filter are disabled }
  - { sql: SELECT id FROM sales WHERE day = 'tue', rows: [2] }
  - sql: SELECT n FROM (SELECT day, count(*) n FROM sales GROUP BY day UNION ALL SELECT day, id FROM sales) u WHERE day = 'wed'
    rows: [1, 3]

  - note: hive.mapred.mode outranks the setting of each check.
    sql: SET hive.mapred.mode=nonstrict; SET hive.strict.checks.no.partition.filter=true; SELECT count(*) FROM sales
    rows: [3]
  - { sql: RESET hive.mapred.mode; SELECT count(*) FROM sales, error: hive.strict.checks.no.partition.filter }
  - { sql: "SELECT a.id FROM ids a, ids b ORDER BY id", rows: [1] }

  - sql: RESET; SET hive.metastore.limit.partition.request=2
  - { sql: SELECT id FROM sales, error: Number of partitions scanned (=3) on table 'sales' exceeds limit (=2) }
  - { sql: SELECT id FROM sales WHERE day > 'mon', rows: [2, 3] }
  - sql: SELECT * FROM (SELECT day FROM sales GROUP BY day) g WHERE day = 'mon'
    error: does not emulate hive.metastore.limit.partition.request with this condition

  - { sql: *tables, on: old }
  - { sql: SELECT id FROM ids ORDER BY id, on: old, error: 10051 }
  - { sql: "SELECT a.id FROM ids a, ids b", on: old, error: 10052 }
  - { sql: SELECT id FROM sales, on: old, error: 10041 }
