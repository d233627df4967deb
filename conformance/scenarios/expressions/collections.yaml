name: Arrays, maps, structs and table functions
steps:
  - sql: SELECT array(1, 2), array(), array(NULL), array(1, NULL), array(1, 'a'), array(1, 2.5D), array(array(1), array(2, 3))
  - sql: SELECT array(1.5, 2), array(DATE '2024-01-01'), array(TIMESTAMP '2024-01-01 00:00:00'), array(true), array('a"b\\c\n/é'), array(CAST('a' AS CHAR(3))), array(CAST('ab' AS BINARY)), array(CAST(1.1 AS FLOAT), CAST(1e10 AS FLOAT))
  - sql: SELECT array(1, true)
    error: Argument type mismatch
  - sql: SELECT array(1, array(1))
    error: Argument type mismatch
  - sql: SELECT map('b', 1, 'a', 2), map(), map(1, 'a', 1, 'b'), map('a', NULL), map(1, array(1)), map(1, 1, 'a', 'b')
  - sql: SELECT map(NULL, 1)
  - sql: SELECT map('a')
    error: Arguments length mismatch
  - sql: SELECT map(array(1), 1)
    error: Primitive Type is
  - sql: SELECT struct(1, 'a', NULL), named_struct('A', 1, 'b', named_struct('c', array(1))), struct(1, 2).col2, named_struct('Ab', 1).aB
  - sql: SELECT named_struct('a')
    error: Arguments length mismatch
  - sql: SELECT named_struct(1, 1)
  - sql: SELECT named_struct('a', 1).b
    error: cannot find field
  - sql: SELECT array(1, 2)[0], array(1, 2)[2], array(1, 2)[-1], map('a', 1)['z'], map(1L, 'a')[1], array(array(1, 2))[0][1], array(named_struct('a', 1), named_struct('a', 2)).a
  - sql: SELECT array(1, 2)[1L]
    error: Not proper type for index of ARRAY. Currently, only integer type is supported
  - sql: SELECT array(1, 2)['1']
    error: Not proper type for index of ARRAY. Currently, only integer type is supported
  - sql: SELECT map(1, 'a')['1']
    error: MAP key type does not match index expression type
  - sql: SELECT 'abc'[0]
    error: "[] not valid on non-collection types"
  - sql: SELECT (1).a
    error: . Operator is only supported on struct or list of struct types 'a'
  - sql: SELECT size(array(1, 2)), size(array()), size(map('a', 1)), size(NULL), size(split(NULL, ',')), map_keys(map('b', 1, 'a', 2)), map_values(map('b', 1, 'a', 2))
  - sql: SELECT size('abc')
    error: is expected at function
  - sql: SELECT map_keys(array(1))
    error: but "array<int>" is found
  - sql: SELECT array_contains(array(1, 2), 2), array_contains(array(1, NULL), 3), array_contains(array('a'), CAST(NULL AS STRING)), array_contains(split(NULL, ','), 'a'), sort_array(array(3, NULL, 1)), sort_array(array('b', 'B', 'a')), sort_array(array(struct(2), struct(1)))
  - sql: SELECT array_contains(array(1, 2), 2L)
    error: '"int" expected at function ARRAY_CONTAINS, but "bigint" is found'
  - sql: SELECT array_contains(array(1, 2), '2')
    error: '"int" expected at function ARRAY_CONTAINS, but "string" is found'
  - sql: SELECT explode(array(1, NULL, 3))
  - sql: SELECT explode(map('a', 1, 'b', 2))
  - sql: SELECT explode(map('a', 1)) AS (k, v)
  - sql: SELECT posexplode(array('a', 'b'))
  - sql: SELECT posexplode(map('a', 1))
    error: posexplode() takes an array as a parameter
  - sql: SELECT inline(array(named_struct('a', 1, 'b', 'x'), named_struct('a', 2, 'b', 'y')))
  - sql: SELECT stack(2, 1, 'a', 2)
  - sql: SELECT stack(2, 1, 'a')
    error: type (int) should be equal to
  - sql: SELECT json_tuple('{"a":1,"b":{"c":[1]},"d":null,"e":"x"}', 'a', 'b', 'd', 'e', 'z')
  - sql: SELECT json_tuple('nonsense', 'a')
  - sql: SELECT explode(1)
    error: explode() takes an array or a map as a parameter
  - sql: SELECT explode(array(1)), 2
    error: Only a single expression in the SELECT clause is supported with UDTF's
  - sql: SELECT explode(array(1)) AS (a, b)
    error: clause does not match the number of columns output by the UDTF
  - sql: SELECT 1 + explode(array(1))
    error: UDTF's are not supported outside the SELECT clause, nor nested in expressions
  - sql: SELECT map(1, 'a')[1L]
    error: MAP key type does not match index expression type
