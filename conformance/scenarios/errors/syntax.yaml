name: Text that is not HiveQL
steps:
  - { sql: SELEC 1, error: ParseException }
  - { sql: SELECT, error: ParseException }
  - { sql: SELECT * FROM, error: ParseException }
  - { sql: SELECT * FROM t WHERE, error: ParseException }
  - { sql: SELECT (1, error: ParseException }
  - { sql: SELECT 1 2, error: ParseException }
  - { sql: SELECT * FROM t LIMIT 1 WHERE id = 1, error: ParseException }
  - { sql: CREATE TABLE t (id), error: ParseException }
  - { sql: "CREATE TABLE t (id INT,)", error: ParseException }
  - { sql: CREATE TABLE t (id TEXT), error: ParseException }
  - { sql: CREATE TABLE t (id VARCHAR), error: ParseException }
  - { sql: CREATE TABLE t (date DATE), error: ParseException }
  - { sql: CREATE TABLE order (id INT), error: ParseException }
  - { sql: CREATE TABLE t (id INT) STORED AS ORC PARTITIONED BY (day INT), error: ParseException }
  - { sql: ALTER TABLE t DROP COLUMN id, error: ParseException }
  - { sql: ALTER TABLE t ADD COLUMN id INT, error: ParseException }
  - { sql: DROP orders, error: ParseException }
  - { sql: SHOW TABLE, error: ParseException }
  - { sql: UPDATE t SET id, error: ParseException }
  - sql: DELETE t
    error: true
    note: "Differs: Hive takes this for its command DELETE JAR and fails with no message, where hivesim says that FROM is missing."
  - { sql: BEGIN, error: ParseException }
