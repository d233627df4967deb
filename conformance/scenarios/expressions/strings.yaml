name: Text functions
steps:
  - sql: SELECT concat('a', 'b', 1, 1.5, 2D), concat('a', NULL), concat('a'), 'a' || 'b' || 'c', concat(DATE '2024-01-01', ' ', TIMESTAMP '2024-01-01 00:00:00'), concat(CAST('a' AS BINARY), CAST('b' AS BINARY))
  - sql: SELECT concat(CAST('a' AS VARCHAR(2)), CAST('b' AS VARCHAR(3))), concat(CAST('a' AS CHAR(2)), CAST('b' AS CHAR(3))), concat(CAST('a' AS CHAR(2)), 'b'), concat(CAST('a' AS CHAR(2)), CAST('b' AS VARCHAR(3)))
  - sql: SELECT concat()
  - sql: SELECT concat(array('a'), 'b')
    error: Wrong arguments
  - sql: SELECT concat_ws('-', 'a', NULL, 'b'), concat_ws(NULL, 'a'), concat_ws('-', array('a', 'b'), 'c'), concat_ws('-', NULL), concat_ws('', 'a', 'b'), concat_ws('-', array('a', NULL))
  - sql: SELECT concat_ws('-', 1, 2)
    error: Argument 2 of function CONCAT_WS must be "string or array<string>", but "int"
  - sql: SELECT length('héllo'), length(''), length('😀'), char_length('é'), character_length('ab '), octet_length('é'), length(CAST('é' AS BINARY))
  - sql: SELECT length(123)
    error: Wrong arguments
  - sql: SELECT char_length(CAST('é' AS BINARY)), octet_length(CAST('a' AS CHAR(3))), char_length(CAST('a' AS CHAR(3)))
  - sql: SELECT substr('hello', 2), substr('hello', 0, 2), substr('hello', -3, 2), substr('hello', -7, 3), substr('hello', 6), substr('hello', 2, 0), substr('hello', 2, -1), substring('hello', 2, 99), substr(12345, 2, 2), substr(CAST('hello' AS BINARY), 2, 2)
  - sql: SELECT hex(substr('a😀b', 2, 1)), hex(reverse('a😀'))
  - sql: SELECT substr('hello', '2')
    error: No matching method for
  - sql: SELECT substr('hello', 2L)
    error: No matching method for
  - sql: SELECT substr('hello')
    error: No matching method for
  - sql: SELECT substring_index('a.b.c', '.', 2), substring_index('a.b.c', '.', -1), substring_index('a.b.c', '.', 0), substring_index('a.b.c', '.', 9), substring_index('a.b.c', '', 1), substring_index('aaaa', 'aa', 2), substring_index('a::b::c', '::', -1)
  - sql: SELECT upper('éa'), lower('ÉA'), ucase('ß'), lcase('AB'), upper(CAST('a' AS VARCHAR(3))), lower(CAST('A' AS CHAR(3))), upper(1), upper(NULL), initcap('hELLO wORLD-x a_b')
  - sql: SELECT trim('  a b  '), ltrim('  a '), rtrim(' a  '), length(trim('\ta\n')), trim(CAST(' a ' AS VARCHAR(5)))
  - sql: SELECT lpad('a', 4, 'xy'), rpad('a', 4, 'xy'), lpad('hello', 2, 'x'), lpad('a', 0, 'x'), lpad('a', 3, ''), lpad(7, 3, 0), rpad('é', 3, 'ü'), lpad('hello', 2, '')
  - sql: SELECT lpad('a', 3)
    error: Wrong arguments
  - sql: SELECT repeat('ab', 2), repeat('a', 0), repeat('a', -1), concat('[', space(2), ']'), space(-1), reverse('abc'), reverse(123), repeat(NULL, 2)
  - sql: SELECT replace('banana', 'an', 'x'), replace('aaa', 'aa', 'b'), replace('abc', 'b', NULL), replace('a.c', '.', '$1'), translate('hello', 'el', 'i'), translate('aab', 'aa', 'xy')
  - sql: SELECT replace('abc', '', '-')
  - sql: SELECT instr('hello', 'l'), instr('hello', 'z'), instr('hello', ''), instr('éa', 'a'), instr(NULL, 'a'), locate('l', 'hello', 4), locate('l', 'hello', 0), locate('l', 'hello', 9), locate('', 'hello', 3), locate('l', 'hello')
  - sql: SELECT locate('l', 'hello', NULL), instr('', '')
  - sql: SELECT find_in_set('b', 'a,b,c'), find_in_set('z', 'a,b'), find_in_set('a,b', 'a,b'), find_in_set('', 'a,,b'), find_in_set('', ''), find_in_set(NULL, 'a')
  - sql: SELECT ascii('A'), ascii(''), ascii('é'), ascii(1), chr(65), chr(321), chr(-1), chr(233), hex(chr(0))
  - sql: SELECT chr(65.7D)
  - sql: SELECT levenshtein('kitten', 'sitting'), levenshtein('', 'ab'), levenshtein(NULL, 'a'), elt(2, 'a', 'b'), elt(3, 'a', 'b'), elt(0, 'a'), elt(1, 5, 6), field('b', 'a', 'b'), field('z', 'a'), field(NULL, 'a'), field(2, 1, 2)
  - sql: SELECT field(1, '1', 1L, 1)
  - sql: SELECT printf('%s|%5d|%-5d|%05d|%,d|%+d|%x|%%', 'a', 1, 2, -3, 1234567, 4, 255), printf('%.2f|%8.3f|%f', 1.005D, 2.5D, 1D), printf('%.2s|%s|%s', 'abc', true, NULL)
  - sql: SELECT printf('%.1f|%s', 1.25, 1.25)
  - sql: SELECT printf('%d', 'a')
    error: IllegalFormatConversionException
  - sql: SELECT 'Hive' LIKE 'H%', 'Hive' LIKE 'h%', 'Hive' LIKE 'H_ve', 'a%' LIKE 'a\%', 'ab' LIKE 'a\_', 'a.c' LIKE 'a.c', 'abc' LIKE 'a.c', '' LIKE '%', NULL LIKE 'a', 12 LIKE '1%', 'a' NOT LIKE 'b'
  - sql: SELECT 'a\nb' LIKE 'a%b', 'a\nb' LIKE 'a_b', 'a\nb' LIKE 'a%'
  - sql: SELECT 'abc' RLIKE 'b', 'abc' RLIKE '^b', 'abc' REGEXP '(?i)B', 'abc' RLIKE '', 'a1' RLIKE '\\p{Alpha}\\d', CAST(NULL AS STRING) RLIKE 'a', 'abc' NOT RLIKE 'z'
  - sql: SELECT 'a' RLIKE '('
    error: PatternSyntaxException
  - sql: SELECT regexp_replace('foobar', 'o+', '0'), regexp_replace('ab', '(a)(b)', '$2$1'), regexp_replace('abc', '', '-'), regexp_replace('a.b', '\\.', '\\$'), regexp_replace('abc', 'x*', '-'), regexp_replace('a', 'a', NULL)
  - sql: SELECT regexp_extract('a-12', '(\\w)-(\\d+)', 2), regexp_extract('a-12', '(\\w)-(\\d+)', 0), regexp_extract('a-12', '(\\d)'), regexp_extract('a', '(z)', 1), regexp_extract('a', '(z)?a', 1)
  - sql: SELECT regexp_extract('a', '(a)', 2)
    error: Wrong arguments
  - sql: SELECT split('a,b,,', ','), split('', ','), split(',a', ','), split('abc', ''), split('a.b', '.'), split('a1b22c', '\\d+'), split(NULL, ',')
  - sql: SELECT str_to_map('a:1,b:2'), str_to_map('a=1;b;c=3=4', ';', '='), str_to_map(''), str_to_map('a:1,a:2,')
  - sql: SELECT str_to_map(CAST(NULL AS STRING))
  - sql: SELECT parse_url('https://u@example.org:8/p/q?a=1&b=2#r', 'HOST'), parse_url('https://example.org/p/q?a=1#r', 'PATH'), parse_url('https://example.org/?a=1&b=2', 'QUERY', 'b'), parse_url('https://example.org/p?a=1#r', 'FILE'), parse_url('https://example.org/#r', 'REF'), parse_url('https://u@example.org:8/', 'AUTHORITY'), parse_url('https://u@example.org/', 'USERINFO'), parse_url('https://example.org', 'PROTOCOL'), parse_url('https://example.org', 'QUERY'), parse_url('nonsense', 'HOST'), parse_url('https://example.org', 'host')
  - sql: SELECT parse_url('s3://bucket/key', 'HOST'), parse_url('HTTP://example.org/', 'PROTOCOL')
  - sql: SELECT get_json_object('{"a":{"b":[1,2.50,"x"]}}', '$.a.b'), get_json_object('{"a":[1,2]}', '$.a[1]'), get_json_object('{"a":"x\\ty"}', '$.a'), get_json_object('{"a":null}', '$.a'), get_json_object('{"a":1}', '$.z'), get_json_object('{"a":1}', 'a'), get_json_object('{a:1}', '$.a'), get_json_object('{"b":1,"a":true}', '$')
  - sql: SELECT get_json_object('{"a":[{"b":1},{"b":2}]}', '$.a.b'), get_json_object('{"a":[{"b":1},{"b":2}]}', '$.a[*].b'), get_json_object('[1,2]', '$[0]'), get_json_object('[{"a":1}]', '$[0].a'), get_json_object('{"a":[1]}', '$.a[5]'), get_json_object('{"a":12345678901234567890}', '$.a')
  - sql: SELECT get_json_object('{"a-b":1}', '$.a-b'), get_json_object('{"a b":1}', '$.a b'), get_json_object('{"a":1} x', '$.a'), get_json_object('[{"a":1}]', '$.[0].a')
  - sql: SELECT md5('abc'), sha1('abc'), sha('') , sha2('abc', 256), sha2('abc', 224), sha2('abc', 1), crc32('abc'), md5(NULL), length(sha2('a', 384)), length(sha2('a', 512)), length(sha2('a', 0))
  - sql: SELECT md5(1)
  - sql: SELECT hex(255), hex(-1), hex('é'), hex(''), unhex('4142'), hex(unhex('F')), unhex('zz'), base64(CAST('héllo' AS BINARY)), unbase64('aGk='), hex(unbase64('a')), hex(encode('é', 'UTF-8')), decode(unhex('C3A9'), 'UTF-8')
  - sql: SELECT base64('abc')
    error: No matching method for
  - sql: SELECT hex(1.5)
  - sql: SELECT hex(encode('é', 'ISO-8859-1'))
  - sql: SELECT hash(1), hash(1L), hash(-1L), hash('abc'), hash('é'), hash(true), hash(1.5D), hash(CAST(1.5 AS FLOAT)), hash(NULL), hash(1, 'a'), hash(1Y)
  - sql: SELECT hash(1.5), hash(DATE '2024-01-01'), hash(TIMESTAMP '2024-01-01 00:00:01.5'), hash(CAST('ab' AS VARCHAR(5))), hash(CAST('ab' AS CHAR(5))), hash(CAST('ab' AS BINARY)), hash(array(1, 2)), hash(map('a', 1)), hash(struct(1, 'a'))
  - sql: SELECT murmur_hash(1), murmur_hash(1L), murmur_hash('abc'), murmur_hash(true), murmur_hash(1.5D), murmur_hash(1Y), murmur_hash(1S), murmur_hash(1, 'a'), murmur_hash(DATE '2024-01-01'), murmur_hash(1.5), murmur_hash(TIMESTAMP '2024-01-01 00:00:01.5'), murmur_hash(CAST('ab' AS CHAR(5))), murmur_hash(CAST(1.5 AS FLOAT))
  - sql: SELECT soundex('Robert')
  - sql: SELECT length(NULL)
    error: Wrong arguments
  - sql: SELECT substr(NULL, 1)
  - sql: SELECT trim(12)
    error: STRING/CHAR/VARCHAR types
  - sql: SELECT rpad('a', -1, 'x')
    error: "String index out of range: -1"
  - sql: SELECT 12 RLIKE '1'
    error: Argument type mismatch
  - sql: SELECT parse_url('odd://example.org/', 'HOST')
