name: Comparisons across types, NULL and conditions
steps:
  - sql: SELECT 1 = 1L, 1 == 1.0, 1 <> 2, 1 != 1D, 1Y < 2S, 2 <= 2.5, 3 > 2D, 3 >= 3
  - sql: SELECT '1' = 1, '1.0' = 1, 'abc' = 0, '10' > 9, '10' > '9', '' = 0, '1.5' = 1.5
  - sql: SELECT 9007199254740993L = 9007199254740992D, 9007199254740993L = 9007199254740992BD
  - sql: SELECT CAST(0.1 AS FLOAT) = 0.1, CAST(0.1 AS FLOAT) = 0.1D, CAST(0.5 AS FLOAT) = 0.5D, 0.1D = 0.1, CAST(16777216 AS FLOAT) = 16777217
  - sql: SELECT 0D = -0D, CAST('NaN' AS DOUBLE) = CAST('NaN' AS DOUBLE), CAST('NaN' AS DOUBLE) > 1e308
  - sql: SELECT 'a' < 'B', 'a' = 'A', 'a' = 'a ', '' < 'a', 'é' > 'z'
  - sql: SELECT CAST('a' AS CHAR(3)) = 'a', CAST('a' AS CHAR(3)) = CAST('a' AS CHAR(5)), CAST('a ' AS VARCHAR(3)) = 'a', CAST('a' AS CHAR(3)) = CAST('a' AS VARCHAR(3))
  - sql: SELECT CAST('a' AS CHAR(3)) = 'a  '
  - sql: SELECT true > false, true = 1, false = 0, true = 2
  - sql: SELECT true = 'true', true = '1'
  - sql: SELECT DATE '2024-01-02' = '2024-01-02', DATE '2024-01-02' = '2024-1-2', DATE '2024-01-02' < 'x', DATE '2024-01-02' = TIMESTAMP '2024-01-02 00:00:00', DATE '2024-01-02' < TIMESTAMP '2024-01-02 00:00:01', TIMESTAMP '2024-01-02 00:00:00' = '2024-01-02', DATE '2024-01-02' < '2024-01-02 10:00:00'
  - sql: SELECT TIMESTAMP '1970-01-01 00:00:01' = 1, TIMESTAMP '1970-01-01 00:00:01.5' > 1.2D
  - sql: SELECT DATE '2024-01-02' = 1
  - sql: SELECT CAST('a' AS BINARY) = CAST('a' AS BINARY), CAST('a' AS BINARY) < CAST('b' AS BINARY)
  - sql: SELECT CAST('a' AS BINARY) = 'a'
    error: "Hive 2 Internal error: unsupported conversion from type: binary"
    note: "Differs: Hive fails with an internal Java exception, where hivesim names the wrong argument."
  - sql: SELECT array(1, 2) = array(1, 2)
    error: is expected to a primitive type, but
  - sql: SELECT struct(1, 'a') = struct(1, 'a')
    error: is expected to a primitive type, but struct is found
  - sql: SELECT array(1) = 1
    error: is expected to a primitive type, but
  - sql: SELECT NULL = NULL, 1 = NULL, 1 <> NULL, NULL <=> NULL, 1 <=> NULL, 1 <=> 1, 1 IS DISTINCT FROM NULL, NULL IS NOT DISTINCT FROM NULL
  - sql: SELECT true AND 1 = NULL, false AND 1 = NULL, true OR 1 = NULL, false OR 1 = NULL, NOT CAST(NULL AS BOOLEAN), NOT 1 = 2, true OR false AND false
  - sql: SELECT NULL IS NULL, '' IS NULL, 1 IS NOT NULL, isnull(1), isnotnull(NULL), true IS TRUE, CAST(NULL AS BOOLEAN) IS NOT TRUE, CAST(NULL AS BOOLEAN) IS FALSE, false IS NOT FALSE
  - sql: SELECT 1 AND true
    error: cannot be cast to
  - sql: SELECT NOT 'a'
    error: cannot be cast to
  - sql: SELECT 1 IN (1, 2), 3 IN (1, 2), 1 IN (1, NULL), 3 IN (1, NULL), 3 NOT IN (1, NULL), CAST(NULL AS INT) IN (1), 1 IN (1.0, 2.5), (1, 'a') IN ((1, 'a'), (2, 'b'))
  - sql: SELECT 1 IN ('1', '2'), '1.0' IN (1, 2), '01' IN (1, 2), DATE '2024-01-02' IN ('2024-01-02')
  - sql: SELECT 1 IN (array(1))
    error: "arguments for IN should be the same type! Types are: {int IN (array<int>)}"
  - sql: SELECT 2 BETWEEN 1 AND 3, 2 BETWEEN 3 AND 1, 2 NOT BETWEEN 2 AND 2, 'b' BETWEEN 'a' AND 'c', '10' BETWEEN 9 AND 11, NULL BETWEEN 1 AND 2
  - sql: SELECT 5 BETWEEN NULL AND 2, 1 BETWEEN NULL AND 2, 5 NOT BETWEEN NULL AND 2
  - sql: SELECT if(true, 1, 2), if(NULL, 1, 2), if(false, 1, 2L), if(true, 1, 'a'), if(true, 1, 2.5D), if(true, NULL, 1), if(true, NULL, NULL)
  - sql: SELECT if(1, 2, 3)
    error: Argument type mismatch
  - sql: SELECT if(true, 1)
    error: Arguments length mismatch
  - sql: SELECT if(true, 1, false)
    error: Argument type mismatch
  - sql: SELECT CASE WHEN false THEN 1 END, CASE WHEN 1 = NULL THEN 1 ELSE 2 END, CASE 2 WHEN 1 THEN 'a' WHEN 2 THEN 'b' END, CASE NULL WHEN NULL THEN 1 ELSE 0 END, CASE WHEN true THEN 1 ELSE 2L END, CASE WHEN true THEN 1 ELSE 'a' END
  - sql: SELECT CASE 1 WHEN '1' THEN 'y' ELSE 'n' END, CASE '01' WHEN 1 THEN 'y' ELSE 'n' END
  - sql: SELECT CASE WHEN true THEN 1.5 ELSE 100 END, if(true, 1.25, 10.5), coalesce(1.5, 1L)
  - sql: SELECT CASE WHEN 1 THEN 2 END
    error: Argument type mismatch
  - sql: SELECT CASE WHEN true THEN 1 ELSE array(1) END
    error: '"int" is expected but "array<int>" is found'
  - sql: SELECT coalesce(NULL, 2, 3), coalesce(NULL, NULL), coalesce(1, 'a'), coalesce(1Y, 2L), coalesce(DATE '2024-01-01', 'x'), nvl(NULL, 'a'), nvl(1, 2.5D), coalesce(DATE '2024-01-01', TIMESTAMP '2024-01-01 01:00:00')
  - sql: SELECT coalesce(CAST('a' AS VARCHAR(2)), CAST('b' AS VARCHAR(5))), coalesce(CAST('a' AS CHAR(2)), CAST('b' AS CHAR(4))), coalesce(CAST('a' AS CHAR(2)), 'b'), coalesce(CAST('a' AS CHAR(2)), CAST('b' AS VARCHAR(4)))
  - sql: SELECT nullif(1, 1), nullif(1, 2), nullif('a', 'b'), nullif(1, CAST(NULL AS INT))
  - sql: SELECT nullif(1, '1')
    error: The expressions after NULLIF should belong to the same category
  - sql: SELECT greatest(1, 3, 2), least(1, 2L), greatest('a', 'B'), greatest(1, NULL), least(1.5, 2), greatest(1, '2'), least(DATE '2024-01-01', DATE '2023-01-01'), greatest(true, false)
  - sql: SELECT greatest(1)
    error: greatest requires at least 2
  - sql: SELECT assert_true(1 < 2)
  - sql: SELECT assert_true(1 > 2)
    error: "ASSERT_TRUE(): assertion failed"
    note: "Differs: Not emulated: running a simple query without a task, where a failure has no code. hivesim fails as a Tez task would."
  - sql: SELECT no_such_function(1)
    error: Invalid function no_such_function
  - sql: SELECT no_such_column
    error: Invalid table alias or column reference 'no_such_column'
  - sql: SELECT 9007199254740993L = '9007199254740992'
    error: "Wrong arguments ''9007199254740992'': Unsafe compares"
  - sql: SELECT true AND NULL
    error: cannot be cast to
  - sql: SELECT CASE WHEN NULL THEN 1 ELSE 2 END
    error: '"boolean" is expected after WHEN, but "void" is found'
