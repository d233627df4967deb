import { describe, expect, it } from "vitest";
import { builtinFunctionNames } from "../../../../src/emulator/hiveql/functions/registry.js";
import { cases, run, typeOf } from "../query/harness.js";

const check = (expressions, expected) => expect(run(`select ${expressions}`)).toBe(expected);

describe("operators and casts", () => {
  it.each(cases`
    5/2, 4/2, 5 div 2, 1/0, 1 % 0, -7 % 3, pmod(-7, 3), 5.5 % 2 ==> 2.5 2.0 2 NULL NULL -1 2 1.5
    '1' = 1, 'abc' = 0, '1' + 1 ==> true NULL 2.0
    2147483647 + 1, 9223372036854775807 + 1, 127Y + 1Y ==> -2147483648 -9223372036854775808 -128
    0.1 + 0.2, 1.5 * 1.5, cast(1 as decimal(10,2)) / 3, 1e7, 1e-4 ==> 0.3 2.25 0.333333 1.0E7 1.0E-4
    cast('12abc' as int), cast(' 12.9 ' as int), cast(300 as tinyint), cast(1e20 as int), cast(300.5 as tinyint) ==> NULL 12 44 2147483647 NULL
    cast(1.005 as decimal(10,2)), cast(123456789.5 as decimal(10,2)), cast(0.1 as float) ==> 1.01 NULL 0.1
    cast(true as string), cast('false' as boolean), cast('x' as boolean) ==> TRUE false true
    cast('2024-02-30' as date), cast('nope' as date), cast(1.5 as timestamp) ==> 2024-03-01 NULL 1970-01-01 00:00:01.5
    cast('abcd' as varchar(2)), cast('a' as char(3)) = 'a', length(cast('a' as char(3))) ==> ab true 1
    1 = null and false, 1 = null or true, 1 = null and true, not 1 = null, null <=> null ==> false true NULL NULL true
    1 in (2, null), 1 in (1, null), (1, 'a') in ((1, 'a')), 2 between 1 and 3 ==> NULL true true true
    date '2024-01-01' = '2024-01-01', date '2024-01-01' < timestamp '2024-01-01 00:00:01' ==> true true
    case 2 when 1 then 'a' when 2 then 'b' end, case when 1 = null then 1 end, if(false, 1, 'x') ==> b NULL x
    coalesce(null, 1, 2.5), nullif(1, 1), greatest(1, 3, 2), least(1, null), null is not true ==> 1.0 NULL 3 NULL true
    6 & 3, 6 | 3, 6 ^ 3, ~0, shiftleft(1, 33), shiftrightunsigned(-1, 28) ==> 2 7 5 -1 2 15
  `)("%s", check);

  it.each(cases`
    cast(null as decimal(10,2)) + 1 ==> decimal(11,2)
    cast(1 as decimal(10,2)) + 1 ==> decimal(2,0)
    cast(null as decimal(38,18)) * cast(null as decimal(38,18)) ==> decimal(38,6)
    sum(cast(1 as decimal(10,2))) ==> decimal(20,2)
    avg(cast(1 as decimal(10,2))) ==> decimal(38,20)
    avg(cast(1 as decimal(10,0))) ==> decimal(14,4)
    avg(cast(1 as decimal(10,2))) over () ==> decimal(14,6)
    round(cast(1 as decimal(10,2)), 1) ==> decimal(10,1)
    1Y + 1S ==> smallint
    2147483648 ==> bigint
  `)("the type of %s", (expression, expected) => expect(typeOf(expression)).toBe(expected));
});

describe("functions", () => {
  it.each(cases`
    concat('a', null), 'a' || 1, concat_ws('-', 'a', null, array('b', 'c')) ==> NULL a1 a-b-c
    substr('hello', 0, 2), length(substr('hello', -7, 3)), substr('a😀b', 2, 1), upper('é') ==> he 0 ? É
    lpad('😀', 3, '😀x'), locate('b', '😀ab', 2), substr('a😀b', 2, 2) ==> 😀x😀 3 😀
    'a\nb' like '%b', 'a\nb' like '%\n_', 'a\nb' like '_%', 'a\nb\nb' like '_%\nb' ==> true true false false
    soundex('Ashcraft'), soundex('Tymczak'), soundex('Pfister'), soundex('Lee'), soundex('é') ==> A261 T522 P236 L000 NULL
    decode(encode('é', 'ISO-8859-1'), 'iso-8859-1'), trunc(-12.99D, 1), trunc(199, -2) ==> é -12.9 100
    format_number(0.5, '#.##'), format_number(0.5, '#.00'), format_number(-7, '000'), format_number(0, 0) ==> 0.5 .50 -007 0
    date_add('9999-12-31', 1) > date '9999-12-31', date_sub(date_add('9999-12-31', 2), 2), year('10000-01-01') ==> true 9999-12-31 10000
    date '9999-12-31' + interval 1 month, timestamp '9999-12-31 00:00:00' + interval 1 month ==> +10000-01-31 NULL
    date '2024-01-02' > 1, date '2024-01-02' > 3 ==> true false
    lpad('7', 4, 'ab'), rpad('hello', 2, 'x'), trim(' a '), initcap('aB cD'), reverse('abc') ==> aba7 he a Ab Cd cba
    instr('abc', 'c'), locate('a', 'aba', 2), find_in_set('b', 'a,b'), levenshtein('kitten', 'sitting') ==> 3 3 2 3
    translate('abc', 'ab', 'x'), replace('a.b', '.', '$&'), substring_index('a.b.c', '.', -2), elt(2, 'a', 'b') ==> xc a$&b b.c b
    'Hive' like 'hive', 'a.c' like 'a_c', 'abc' like 'a.c', 'a%' like 'a\\%', 'abab' like '%ab' ==> false true false true true
    'Hive' rlike '(?i)^h', 'a-1' rlike '\\p{Alpha}\\-\\d', regexp_extract('a12', '(\\d)(\\d)', 2) ==> true true 2
    regexp_replace('ab', '(a)(b)', '$2\\$$1'), split('a,b,', ','), str_to_map('a:1,b') ==> b$a ["a","b",""] {"a":"1","b":null}
    parse_url('hdfs://nn:8020/a?k=v', 'HOST'), parse_url('http://h/a?k=v', 'QUERY', 'k') ==> NULL v
    printf('%s|%05d|%.2f|%,d', 'a', -42, 1.005, 1234567), format_number(1234.5, 2) ==> a|-0042|1.01|1,234,567 1,234.50
    round(2.5), round(-2.5), bround(2.5), round(1.005D, 2), round(1250, -2), floor(-1.5), ceil(1.2D) ==> 3 -3 2 1.01 1300 -2 2
    abs(-3), sqrt(-1), pow(2, 10), ln(0), conv('ff', 16, 2), factorial(20) ==> 3 NULL 1024.0 NULL 11111111 2432902008176640000
    rand(), rand(0) ==> 0.25 0.730967787376657
    md5('abc'), crc32('123456789'), substr(sha2('abc', 256), 1, 8) ==> 900150983cd24fb0d6963f7d28e17f72 3421780262 ba7816bf
    hex(255), hex('é'), hex(unhex('fF00')), base64(cast('hi' as binary)), decode(unbase64('w6k='), 'UTF-8') ==> FF C3A9 FF00 aGk= é
    hash('hello'), hash(1, 2), hash(null), hash(-1L), hash(1.5) ==> 99162322 33 0 0 466
    current_date, cast(current_timestamp as string), unix_timestamp(), current_database() ==> 2024-02-29 2024-02-29 12:30:05 1709209805 default
    date_add('2024-02-28', 2), datediff('2024-03-01 23:00:00', '2023-03-01'), add_months('2024-02-29', 1) ==> 2024-03-01 366 2024-03-31
    last_day('2023-02-01'), next_day('2024-01-01', 'MO'), trunc('2024-05-17', 'Q'), weekofyear('2021-01-03') ==> 2023-02-28 2024-01-08 2024-04-01 53
    months_between('1997-02-28 10:30:00', '1996-10-30'), extract(hour from '2024-01-01 07:00:00') ==> 3.94959677 7
    date_format('2024-12-30 13:05:00', "EEE d MMM yy YYYY 'at' h:mm a"), from_unixtime(86400) ==> Mon 30 Dec 24 2025 at 1:05 PM 1970-01-02 00:00:00
    unix_timestamp('19700102', 'yyyyMMdd'), unix_timestamp('1970-01-01'), unix_timestamp('01:00+0100', 'HH:mmZ') ==> 86400 NULL 0
    date '2024-01-31' + interval '1' month, date '2024-01-01' - interval '1' day ==> 2024-02-29 2023-12-31 00:00:00.0
    array(1, 2)[1], array(1)[5], map('a', 1)['a'], named_struct('a', 1).a, size(null) ==> 2 NULL 1 1 -1
    sort_array(array(2, null, 1)), array_contains(array(1), 1), map_keys(map(1, 'a')), struct(1, 'a') ==> [null,1,2] true [1] {"col1":1,"col2":"a"}
    get_json_object('{"a":[{"b":9007199254740993},{"b":"x"}]}', '$.a[0].b'), get_json_object('{', '$') ==> 9007199254740993 NULL
    get_json_object('{"a":[{"b":1},{"b":"x"}]}', '$.a[*].b'), get_json_object('{}', '$.constructor') ==> [1,"x"] NULL
  `)("%s", check);

  it("lists each built-in once", () => {
    const names = builtinFunctionNames();
    expect(names).toEqual([...new Set(names)]);
    expect(names).toEqual(expect.arrayContaining(["concat", "rank", "explode", "xpath"]));
  });

  it("gives a value or a proper error for any arguments", () => {
    const samples = [
      "null",
      "-1",
      "2147483647",
      "1.5",
      "1e308",
      "'x'",
      "true",
      "date '2024-01-01'",
      "array(1)",
      "map(1, 2)",
    ];
    const lists = [
      "",
      ...samples,
      ...samples.flatMap((a, i) => [`${a}, ${a}`, `${a}, ${samples.at(i - 3)}`, `'x', ${a}, ${a}`]),
    ];
    const crashes = [];
    for (const name of builtinFunctionNames().filter((name) => /^\w+$/.test(name))) {
      for (const list of lists) {
        try {
          run(`select \`${name}\`(${list})`);
        } catch (error) {
          if (!/^(Hive|Unsupported)/.test(error.name)) crashes.push(`${name}(${list}): ${error}`);
        }
      }
    }
    expect(crashes).toEqual([]);
  }, 30_000);
});
