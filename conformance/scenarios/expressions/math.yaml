name: Mathematical functions
steps:
  - sql: SELECT round(2.5), round(-2.5), round(2.45, 1), round(1234.5, -2), round(9.99, 1) = 10, round(0.4)
  - sql: SELECT round(1.5, 3)
  - sql: SELECT round(2.5D), round(-2.5D), round(1.005D, 2), round(1234.5D, -2), round(1e20), round(CAST(2.45 AS FLOAT), 1), round('2.5'), round(-0.4D)
  - sql: SELECT round(15, -1), round(15), round(125Y, -1), round(15L, 2), round(NULL), round(1.5D, NULL)
  - sql: SELECT bround(2.5), bround(3.5), bround(2.45, 1), bround(2.5D), bround(-3.5D), bround(25, -1), bround(8.25D, 1)
  - sql: SELECT round(1.5, 1.5)
    error: Argument type mismatch
  - sql: SELECT round(true)
    error: Only numeric or string group data types are allowed for ROUND function
  - sql: SELECT floor(1.5), floor(-1.5), ceil(1.5), ceiling(-1.5), ceil(99.9), floor(0.5)
  - sql: SELECT floor(1.5D), ceil(-0.5D), floor(1), ceil(1Y), floor('1.5'), floor(1e30), ceil(NULL), floor(9007199254740993L)
  - sql: SELECT abs(-1), abs(-1L), abs(-1.5), abs(-1.5D), abs('-2'), abs(-2147483647 - 1), abs(CAST(NULL AS INT))
  - sql: SELECT abs(-1Y), abs(-1S), abs(CAST(-1.5 AS FLOAT))
  - sql: SELECT abs(NULL)
    error: Wrong arguments
  - sql: SELECT sign(-5), sign(0), sign(2.5), sign(-2.5D), sign('3'), sign(5L), sign(CAST('NaN' AS DOUBLE))
  - sql: SELECT pow(2, 10), power(2, -1), pow(2.5, 2), pow(-8, 0.5), pow(0, 0), pow('2', 3), pow(NULL, 1)
  - sql: SELECT sqrt(16), sqrt(2), sqrt(-1), cbrt(27), cbrt(-8), exp(0), exp(2), exp(1000)
  - sql: SELECT ln(1), ln(10), ln(0), ln(-1), log(10), log(2, 8), log(1, 8), log(0.5, 8), log2(8), log2(10), log10(1000), log10(0)
  - sql: SELECT sin(1), cos(1), round(tan(1), 12), asin(1), acos(0.5), atan(1), asin(2)
  - sql: SELECT degrees(pi()), degrees(1), radians(180), radians(33), pi(), e()
  - sql: SELECT factorial(0), factorial(20), factorial(21), factorial(-1), factorial(NULL)
  - sql: SELECT factorial(5L)
    error: Argument type mismatch
  - sql: SELECT conv('ff', 16, 10), conv(255, 10, 2), conv('-1', 10, 16), conv('-1', 10, -16), conv('zz', 36, 10), conv('12x', 10, 10), conv('1', 1, 10), conv('ffffffffffffffffff', 16, 10), conv('x', 10, 2)
  - sql: SELECT conv(' 12', 10, 10), conv('10', -10, 2)
  - sql: SELECT bin(5), bin(0), bin(-1), bin(5Y), bin(NULL)
  - sql: SELECT bin('5')
    error: No matching method for
  - sql: SELECT bin(5.5)
    error: No matching method for
  - sql: SELECT rand(1), rand(42), rand() < 1
  - sql: SELECT format_number(1234567.891, 2), format_number(1234567, 0), format_number(0.5D, 0), format_number(2.675D, 2), format_number(-1234.5, 3), format_number(1L, 2), format_number(-0.001D, 2), format_number(NULL, 1)
  - sql: SELECT format_number(1234.5, '#,###.00')
  - sql: SELECT format_number('1234.5', 1)
    error: Argument 1 of function FORMAT_NUMBER must be
  - sql: SELECT format_number(1, -1)
    error: Argument 2 of function FORMAT_NUMBER must be
  - sql: SELECT sqrt('4'), sqrt('x'), exp(NULL), ln(2.5)
  - sql: SELECT sqrt(true)
    error: No matching method for
  - sql: SELECT sqrt(1, 2)
    error: No matching method for
  - sql: SELECT pi(1)
    error: No matching method for
  - sql: SELECT abs()
    error: Arguments length mismatch 'abs'
  - sql: SELECT abs(DATE '2024-01-01')
    error: Wrong arguments
  - sql: SELECT trunc(12.345, 1)
  - sql: SELECT conv('', 10, 2)
    error: Wrong arguments
