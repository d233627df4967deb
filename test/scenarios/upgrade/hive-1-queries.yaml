name: Hive 1.2's functions, casts and queries
about: >-
  Apache Hive 1.2.2 gave these answers, with HDP 2.6.5's function classes in place of its own. The functions that
  HDP 2.6.5 lacks were read from its FunctionRegistry.
clusters: { source: { version: hdp-2.6.5 } }
steps:
  - { sql: "SELECT 0.1 + 0.2, 1.0 * 2, round(2.5), 9223372036854775808", rows: [[0.30000000000000004, 2.0, 3.0, 9.223372036854776E18]] }
  - { sql: "SELECT CAST(1 AS DECIMAL(10,2)), CAST(300.5BD AS TINYINT), CAST(2147483648.5BD AS INT)", rows: [[1, 44, -2147483648]] }
  - { sql: "SELECT CAST('off' AS BOOLEAN), CAST('' AS BOOLEAN), CAST(TIMESTAMP '2024-01-01 00:00:01.5' AS TINYINT)", rows: [[true, false, -127]] }
  - { sql: "SELECT CAST('2024-02-29 10:11:12' AS DATE), CAST('0000-00-00' AS DATE), CAST('2023-02-31' AS DATE)", rows: [[null, null, 2023-03-03]] }
  - { sql: "SELECT CAST('2024-02-29T10:11:12' AS TIMESTAMP), CAST('2024-02-29' AS TIMESTAMP)", rows: [[null, "2024-02-29 00:00:00.0"]] }
  - { sql: "SELECT DATE '2024-01-02' < '2024-01-02 10:00:00', '01' IN (1, 2), 12 RLIKE '1', length(123)", rows: [[null, false, true, 3]] }
  - { sql: "SELECT hour('10:11:12'), second('10:11:12.5'), hour('2024-02-29'), hour(DATE '2024-02-29')", rows: [[10, 12, null, null]] }
  - { sql: "SELECT to_date('2024-02-29x'), trunc(DATE '2024-05-17', 'Q'), asin(2)", rows: [[2024-02-29, null, NaN]] }
  - { sql: "SELECT greatest(1, NULL), least(NULL, 2, 3), greatest(CAST(NULL AS INT), CAST(NULL AS INT))", rows: [[1, 2, null]] }
  - { sql: "SELECT least(1, 2L)", error: 10016 }
  - { sql: "SELECT coalesce(DATE '2024-01-01', 'x')", error: 10016 }
  - { sql: "SELECT if(true, DATE '2024-01-01', 'x')", error: 10016 }
  - { sql: "SELECT DATE '2024-01-02' IN ('2024-01-02')", error: "{date IN (string)}" }
  - { sql: "SELECT add_months('2024-01-15', 1, 'yyyy')", error: 10015 }
  - { sql: "SELECT format_number(1234.5, '#,###.00')", error: 10016 }
  - { sql: "SELECT trunc(12.345, 1)", error: 10016 }
  - { sql: "SELECT nullif(1, 2)", error: "Line 1:7 Invalid function 'nullif'" }
  - { sql: "SHOW FUNCTIONS LIKE 'null*'", rows: [] }
  - sql: CREATE TABLE days AS SELECT to_date('2024-02-29') AS d, date_add('2024-02-29', 1) AS e, 1.5 AS n
  - { sql: DESCRIBE days, rows: [{ data_type: string }, { data_type: string }, { data_type: double }] }

  - sql: |
      CREATE TABLE a (id INT, s STRING, d DATE, b BOOLEAN);
      INSERT INTO a VALUES (1, 1.50, '2024-01-02 10:00:00', 'false'), (-2, 'y', '2024-01-03', false);
  - { sql: SELECT * FROM a ORDER BY a.id, rows: [[-2, y, 2024-01-03, false], [1, "1.50", null, true]] }
  - { sql: INSERT INTO a (id) VALUES (CAST(1 AS INT)), error: Expression of type TOK_FUNCTION not supported in insert/values }
  - { sql: INSERT INTO a (id) VALUES (1L), error: 10293 }
  - { sql: INSERT INTO a (id) VALUES (1 + 1), error: ParseException }
  - { sql: "SELECT var_samp(id), stddev_samp(id) FROM a WHERE id = 1", rows: [[0.0, 0.0]] }
  - { sql: SELECT grouping(id) FROM a GROUP BY id WITH ROLLUP, error: 10011 }
  - { sql: SELECT id FROM a ORDER BY s, error: 10004 }
  - { sql: SELECT x.id FROM a x JOIN a y ON x.id < y.id, error: 10017 }
  - { sql: SELECT x.id FROM a x JOIN a y ON x.id + y.id = 2, error: 10017 }
  - { sql: SELECT x.id FROM a x JOIN a y ON x.id = y.id OR x.s = y.s, error: 10019 }
  - { sql: "SELECT x.id FROM a x, a y WHERE x.id < y.id", rows: [-2] }
  - { sql: SELECT id IN (SELECT id FROM a) FROM a, error: 10249 }
  - { sql: SELECT id FROM a x WHERE x.id IN (SELECT id FROM a) OR x.id = 2, error: 10249 }
  - { sql: SELECT id FROM a x WHERE x.id IN (SELECT id FROM a) AND x.s IN (SELECT s FROM a), error: Only 1 SubQuery }
  - { sql: SELECT id FROM a x WHERE x.id > 0 AND x.id IN (SELECT id FROM a), rows: [1] }
