name: Names that a dump could not carry are refused, and the other odd ones replicate
steps:
  - { sql: "CREATE DATABASE `_bootstrap`", error: database names that start with an underscore }
  - { sql: "CREATE TABLE `_metadata` (a INT)", error: table names that start with an underscore }
  - { sql: "CREATE VIEW `_functions` AS SELECT 1 a", error: table names that start with an underscore }
  - { sql: "CREATE FUNCTION `_f` AS 'x.F'", error: function names that start with an underscore }
  - { sql: "CREATE DATABASE `.d`", error: is not a valid database name }
  - { sql: "CREATE TABLE `a/b` (a INT)", error: is not a valid table name }
  - { sql: "CREATE TABLE t (s STRUCT<`a b`:INT>)", error: a struct field named }
  - sql: |
      CREATE DATABASE `1` WITH DBPROPERTIES ('repl.source.for'='dr'); USE `1`;
      CREATE TABLE data (a INT); INSERT INTO data VALUES (1);
      CREATE TABLE `__proto__x` (a INT)
    error: underscore
  - { sql: "ALTER TABLE data RENAME TO `_files`", error: underscore }
  - sql: |
      CREATE TABLE constructor (`__proto__` INT) PARTITIONED BY (`_p` INT, `a b` STRING);
      INSERT INTO constructor VALUES (1, 2, 'x');
      CREATE TABLE keyed (a INT) PARTITIONED BY (data INT); INSERT INTO keyed VALUES (1, 1);
  - { policy: dr, database: "1" }
  - replicate: dr
  - { diff: "1", count: 0 }
  - sql: INSERT INTO constructor VALUES (3, 4, 'y')
  - replicate: dr
  - { sql: "SELECT * FROM `1`.constructor", on: replica, rows: [[1, 2, x], [3, 4, y]] }
