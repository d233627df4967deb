name: Literals, their types and the names of result columns
steps:
  - sql: SELECT 1, 1Y, 1S, 1L, 2147483647, 2147483648, -2147483648, 9223372036854775807
  - sql: SELECT 9223372036854775808, -9223372036854775808, 99999999999999999999999999999999999999
  - sql: SELECT 999999999999999999999999999999999999999
  - sql: SELECT 1.5, 0.5, 0.05, 12.345, -0.001, 1BD, 1.25BD
  - sql: SELECT 1.0, 1.50, 100.00, 0.0, 0.000, 10., 1.10BD
  - sql: SELECT 1E3, 1.5e-3, 1D, 1.5D, 1e7, 1e-4, 123456789.125D, 1e308
  - sql: SELECT 1E3BD, 1.5E-2BD
  - sql: SELECT 0.12345678901234567890123456789012345678901
  - sql: SELECT 007, 0, -0
  - sql: SELECT 128Y
    error: Invalid numerical constant '128Y'
  - sql: SELECT 9223372036854775808L
    error: Invalid numerical constant '9223372036854775808L'
  - sql: SELECT 'a', "b", 'it''s', 'a' 'b', 'it\'s', "say \"x\"", ''
  - sql: SELECT hex('\t\n\r\0\b\Z\\'), '\q', '\%', '\_', '\101', '\u00e9'
  - sql: SELECT true, FALSE, NULL
  - sql: SELECT DATE '2024-02-29', TIMESTAMP '2024-02-29 01:02:03', TIMESTAMP '2024-02-29 01:02:03.123456789', TIMESTAMP '2024-02-29 01:02:03.100'
  - sql: SELECT DATE '2024-2-3', DATE '2023-02-29'
  - sql: SELECT DATE 'soon'
    error: Unable to convert time literal 'soon' to time value
  - sql: SELECT TIMESTAMP 'soon'
    error: Unable to convert time literal 'soon' to time value
  - sql: SELECT 1 AS One, 2 two, 3 AS `Three Words`, 4, 5 AS `select`
  - sql: SELECT 1 AS a, 2 AS a
  - sql: SELECT * FROM (SELECT 1, 2 AS b) t
  - sql: SELECT t.b, b + 1, `_c0` FROM (SELECT 1, 2 AS b) t
  - sql: SELECT named_struct('a', 1).a, array(1)[0], map('k', 1)['k']
  - sql: SELECT current_database(), current_user(), length(uuid()), current_date = to_date(current_timestamp), unix_timestamp() > 0
  - sql: SELECT logged_in_user()
  - sql: SELECT -0.0D
    note: "Differs: Not emulated: Calcite's own rules for numeric constants. hivesim computes a constant as Hive computes a column."
  - sql: SELECT TIMESTAMP '2024-02-29'
    error: Unable to convert time literal '2024-02-29' to time value
