name: What functions and columns take, and the code with which they refuse the rest
steps:
  - sql: SELECT upper(array('a'))
    error: NullPointerException
    note: "Differs: Hive fails with an internal Java exception, where hivesim names the wrong argument."
  - sql: SELECT initcap(1)
    error: Argument type mismatch
  - sql: SELECT substring_index(12, '1', 1)
    error: Argument type mismatch
  - sql: SELECT str_to_map(1)
    error: Wrong arguments
  - sql: SELECT octet_length(1)
    error: Wrong arguments
  - sql: SELECT rtrim('a', 'b')
    error: Wrong arguments
  - sql: SELECT floor(1, 2)
    error: ParseException
  - sql: SELECT repeat('a', 2L)
    error: No matching method for
  - sql: SELECT add_months('2024-01-01', 1L)
    error: Argument type mismatch
  - sql: SELECT from_unixtime(0, 'Q')
    error: Illegal pattern character 'Q'
    note: "Differs: from_unixtime is an old-style UDF in Apache 3.1.3, whose failures have a code, and a GenericUDF in HDP 3.1.5."
  - sql: SELECT elt(2L, 'a', 'b'), locate('l', 'hello', 4L), round(1.25D, 1L), shiftleft(1, 2Y), crc32(1), chr(65L)
  - sql: SELECT parse_url('hdfs://nn:8020/a', 'HOST'), parse_url('ftp://example.org/a', 'HOST')
  - sql: SELECT date_format('2024-03-31', 'W F'), date_format('2024-09-01', 'W F'), substring_index('.a', '.', -2)
  - sql: CREATE DATABASE lab
  - sql: CREATE EXTERNAL TABLE lab.wide (m MAP<STRING,DECIMAL(10,2)>) LOCATION '/data/wide'
  - sql: CREATE EXTERNAL TABLE lab.narrow (m MAP<STRING,DECIMAL(4,2)>) LOCATION '/data/narrow'
  - sql: INSERT INTO lab.narrow SELECT m FROM lab.wide
    error: Cannot convert column 0
