name: Arithmetic, overflow and the precision of DECIMAL
steps:
  - sql: SELECT 1Y + 1Y, 1Y + 1S, 1S + 1, 1 + 1L, 1L + CAST(1 AS FLOAT), CAST(1 AS FLOAT) + 1D, 1 + 1.5, 1.5 + 1D, 1.5 + CAST(1 AS FLOAT)
  - sql: SELECT 127Y + 1Y, 32767S + 1S, 2147483647 + 1, 9223372036854775807L + 1, 65536 * 65536, -2147483647 - 2, 100Y * 2Y
  - sql: SELECT 5 / 2, 4 / 2, 1L / 3L, 1Y / 2Y, 1 / 0, 1D / 0, 0D / 0D, CAST(1 AS FLOAT) / 3
  - sql: SELECT CAST(1 AS FLOAT) / CAST(3 AS FLOAT), CAST(0.1 AS FLOAT) + CAST(0.2 AS FLOAT), CAST(0.1 AS FLOAT) + 0D, 0.1D + 0.2D
  - sql: SELECT 5 DIV 2, -5 DIV 2, 5L DIV 2Y, 5Y DIV 2Y
  - sql: SELECT 5 DIV 0
    error: Wrong arguments
  - sql: SELECT 5.5 DIV 2
    error: with (decimal(2,1), int)
  - sql: SELECT 7 % 3, -7 % 3, 7 % -3, 7 % 0, 5.5 % 2, 5.5D % 2, 7L % 2Y, 5D % 0, mod(7, 4)
  - sql: SELECT pmod(-7, 3), pmod(7, -3), pmod(7, 0), pmod(-7.5D, 2), pmod(-7L, 3Y)
  - sql: SELECT pmod(-7.5, 2), pmod(7, 2.5), pmod(-123.45, 10.2)
  - sql: SELECT '1' + 1, '1.5' * '2', 'x' + 1, '' + 1, ' 2 ' + 1, '7' % 4, -'3', '1' + 1.5
  - sql: SELECT NULL + 1, 1L * NULL, NULL / 2, NULL + NULL, -NULL
  - sql: SELECT NULL + 1.5, CAST(NULL AS INT) + 1.5, CAST(NULL AS INT) + 1
  - sql: SELECT -(1Y), +(1S), negative(1.5), positive(-2L), -CAST(-128 AS TINYINT), -(-3)
  - sql: SELECT 6 & 3, 6 | 3, 6 ^ 3, ~6, 6Y & 3Y, 6S | 3L, ~0L, ~1Y, 6 & CAST(NULL AS INT)
  - sql: SELECT shiftleft(1, 31), shiftleft(1, 32), shiftleft(1L, 32), shiftleft(1Y, 8), shiftright(-8, 1), shiftrightunsigned(-8, 1), shiftrightunsigned(-8L, 1), shiftleft(1, -1)
  - sql: SELECT 2 + 3 * 4, 2 * 3 % 4, 1 + 2 & 2, 1 | 2 & 4, 2 * 3 ^ 1, 10 - 2 - 3, 'a' || 1 + 2
  - sql: SELECT 1e308 * 10, -1e308 * 10, 1e308 * 10 - 1e308 * 10
  - sql: SELECT 0.1 + 0.2, 1.25 - 0.001, 1.5 * 2.25, 12.5 + 1, 12.5 + 100L, 12.5 * 3
  - sql: SELECT 1.5 / 7, 10 / 3.3, 2.5 / 0.7, 1.5 / 0, 1.5 % 0
  - sql: SELECT 1.0 / 3, 1.0 * 2, 2.50 + 1
  - sql: SELECT 1.5 + 1.5, 0.5 * 0.2, 1.5 / 3
  - sql: SELECT CAST(1.25 AS DECIMAL(10,2)) + CAST(1.0001 AS DECIMAL(5,4)), CAST(1.25 AS DECIMAL(10,2)) * CAST(1.0001 AS DECIMAL(5,4)), CAST(1.25 AS DECIMAL(10,2)) / CAST(1.0001 AS DECIMAL(5,4)), CAST(1.25 AS DECIMAL(10,2)) % CAST(1.0001 AS DECIMAL(5,4))
  - sql: SELECT 99999999999999999999999999999999999999 + 1, 99999999999999999999 * 99999999999999999999
  - sql: SELECT CAST(1.1234567 AS DECIMAL(38,18)) * CAST(2.1 AS DECIMAL(38,18)), CAST(1 AS DECIMAL(38,18)) / CAST(3 AS DECIMAL(38,18)), CAST(1.1234567 AS DECIMAL(38,10)) + CAST(1 AS DECIMAL(38,0))
  - sql: SELECT true + 1
    error: No matching method for
  - sql: SELECT DATE '2024-01-01' + 1
    error: "Wrong arguments '1': No matching method"
  - sql: SELECT TIMESTAMP '2024-01-01 00:00:00' * 2
    error: "Wrong arguments '2': No matching method"
  - sql: SELECT array(1) + 1
    error: cannot be cast to
    note: "Differs: Hive fails with an internal Java exception, where hivesim names the wrong argument."
  - sql: SELECT 1.5 & 1
    error: with (decimal(2,1), int)
  - sql: SELECT - -3
    error: "Wrong arguments '-': GenericUDFOPMinus requires two arguments"
