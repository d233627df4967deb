name: A text partition is parsed with its own types, and then converted to the table's
steps:
  - sql: |
      SET hive.metastore.disallow.incompatible.col.type.changes=false;
      CREATE EXTERNAL TABLE log (at TIMESTAMP, level FLOAT, n INT, s STRUCT<a:INT>) PARTITIONED BY (day INT);
      INSERT INTO log PARTITION (day = 1)
      SELECT TIMESTAMP '1970-01-01 00:05:00', 0.1, -2147483648, named_struct('a', 1);
      ALTER TABLE log REPLACE COLUMNS (at TINYINT, level TIMESTAMP, n FLOAT, s STRUCT<a:STRING, b:INT>)
  - sql: SELECT at, level, n, s FROM log
    rows: [[44, "1970-01-01 00:00:00.100000001", "-2.14748365E9", '{"a":"1","b":null}']]
  - note: With CASCADE the partition has the new types, and its text is parsed as those.
    sql: ALTER TABLE log CHANGE at at TINYINT CASCADE
  - { sql: "SELECT at, level FROM log", rows: [[null, null]] }
