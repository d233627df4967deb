import { describe, expect, it } from "vitest";
import { parseQuery } from "../../../../src/emulator/hiveql/parser/parse.js";
import { UnsupportedError } from "../../../../src/emulator/values/errors.js";
import { cases, plan, run } from "./harness.js";

describe("queries", () => {
  it.each(cases`
    select * from emp where id = 1 ==> 1 ann 10 100.50
    select id from emp where dept <> 10 ==> 3
    select id from emp where dept <=> null ==> 4
    select row__id, e.row__id.rowid from emp e where id = 2 ==> {"writeid":1,"bucketid":536870912,"rowid":1} 1
    select name, title from emp e join dept d on e.dept = d.dept ==> ann ops; bob ops; cy dev
    select name, title from emp e, dept d where e.dept = d.dept and id > 1 ==> bob ops; cy dev
    select name, title from emp e left join dept d on e.dept = d.dept and id > 1 ==> ann NULL; bob ops; cy dev; di NULL
    select name from emp e left join dept d on e.dept = d.dept where title is null ==> di
    select name, title from emp e right join dept d on e.dept = d.dept where id is null ==> NULL law
    select id, title from emp e full join dept d on e.dept = d.dept ==> 1 ops; 2 ops; 3 dev; 4 NULL; NULL law
    select d.row__id.rowid, e.row__id.rowid from dept d left join emp e on e.dept = d.dept ==> 0 0; 0 1; 1 2; 2 NULL
    select * from dept d left semi join emp e on e.dept = d.dept ==> 10 ops; 20 dev
    select count(*) from emp cross join dept ==> 12
    select count(*) from emp a join emp b on a.dept <=> b.dept ==> 6
    select count(*) from emp a join emp b on a.id < b.id ==> 6
    select * from emp full join dept using (dept) where title in ('dev', 'law') ==> 20 3 cy 200.00 dev; NULL NULL NULL NULL law
    select count(*) from emp a join emp b using (dept) join dept c using (dept) ==> 5
    select dept, count(*), sum(pay), avg(pay) from emp group by dept ==> 10 2 300.50 150.25000000000000000000; 20 1 200.00 200.00000000000000000000; NULL 1 NULL NULL
    select e.dept + 1 from emp e group by dept + 1 having count(*) > 1 ==> 11
    select dept, count(*) n from emp group by dept having n = 2 ==> 10 2
    select dept, max(id) id from emp group by dept having min(id) = 1 and id = 2 ==> 10 2
    select count(*), max(id), collect_list(id) from emp where false ==> 0 NULL []
    select count(distinct pay), count(dept), count(distinct dept, pay) from emp ==> 2 3 3
    select dept, grouping(dept), grouping__id, count(*) from emp group by dept with rollup ==> 10 0 0 2; 20 0 0 1; NULL 0 0 1; NULL 1 1 4
    select dept from emp group by dept order by sum(id) desc, dept ==> NULL; 10; 20
    select distinct e.dept from emp e order by e.dept desc ==> 20; 10; NULL
    select name from emp order by pay desc nulls first, id desc ==> di; cy; bob; ann
    select -id id from emp order by id limit 2 ==> -4; -3
    select id * 2 twice from emp order by -twice limit 1, 2 ==> 6; 4
    select name, dept from emp order by 2, 1 desc ==> di NULL; bob 10; ann 10; cy 20
    select d.*, title from dept d order by title limit 1 ==> 20 dev dev
    select id, id from emp order by id desc limit 1 ==> 4 4
    select id from emp where pay = (select max(pay) from emp) ==> 2; 3
    select title, (select count(*) from emp e where e.dept = d.dept) from dept d ==> ops 2; dev 1; law 0
    select title from dept d where not exists (select 1 from emp where dept = d.dept and id > 0) ==> law
    select id from emp a where exists (select 1 from emp b where b.pay > a.pay) ==> 1
    select title from dept where dept in (select dept from emp) ==> ops; dev
    select count(*) from dept where dept not in (select dept from emp) ==> 0
    select count(*) from emp where dept not in (select dept from dept where false) ==> 4
    select dept from emp e group by dept having exists (select 1 from dept d where d.dept = e.dept and title = 'dev') ==> 20
    with emp as (select id from default.emp where id < 3), b as (select id + 1 n from emp) select * from b ==> 2; 3
    with emp as (select 1) select * from rich ==> bob; cy
    select * from narrow ==> mon; tue; wed
    select dept from emp union select dept from dept order by dept desc ==> 30; 20; 10; NULL
    select 1 union all select 2.5 ==> 1.0; 2.5
    select dept from emp intersect select dept from dept ==> 10; 20
    select dept from emp except select dept from dept ==> NULL
    select dept from emp except all select dept from dept ==> 10; NULL
    select id, rank() over (order by pay desc), dense_rank() over (order by pay desc) from emp ==> 2 1 1; 3 1 1; 1 3 2; 4 4 3
    select row_number() over (partition by dept order by id desc), id from emp order by id ==> 2 1; 1 2; 1 3; 1 4
    select sum(id) over (order by dept), sum(id) over () from emp ==> 4 10; 7 10; 7 10; 10 10
    select sum(id) over (order by id rows between 1 preceding and 1 following) from emp ==> 3; 6; 9; 7
    select sum(id) over (order by id rows between 2 preceding and 1 preceding) from emp ==> NULL; 1; 3; 5
    select count(*) over (order by dept desc range between 10 preceding and current row) from emp ==> 1; 3; 3; 1
    select count(*) over (order by k nulls last range between 1 preceding and 1 following) from (select cast(k as double) k from (select explode(array('1', '2', 'Infinity', 'NaN', 'NaN', null)) k) a) b ==> 2; 2; 1; 2; 2; 1
    select count(*) over (order by k desc nulls first range between 1 preceding and 1 following) from (select cast(k as double) k from (select explode(array('1', '2', 'Infinity', 'NaN', 'NaN', null)) k) a) b ==> 1; 2; 2; 1; 2; 2
    select lag(id) over w, lead(id, 2, 0) over w, ntile(3) over w from emp window w as (order by id) ==> NULL 3 1; 1 4 1; 2 0 2; 3 0 3
    select last_value(dept, true) over (order by id) from emp ==> 10; 10; 20; 20
    select dept, sum(count(*)) over (order by dept) from emp group by dept ==> NULL 1; 10 3; 20 4
    select id, c from emp lateral view explode(array('x', 'y')) t as c where id = 1 ==> 1 x; 1 y
    select id, c from emp lateral view outer explode(array()) t as c where id = 1 ==> 1 NULL
    select explode(map('a', 1, 'b', 2)) ==> a 1; b 2
    select stack(2, 1, 'a', 2) ==> 1 a; 2 NULL
    select json_tuple('{"a":1,"b":"x"}', 'b', 'c') ==> x NULL
    select sum(hash(*)) from dept ==> 318381
    select percentile(id, 0.5), percentile(id, array(0, 1)), var_pop(id), corr(id, -id) < -0.99, collect_set(dept) from emp ==> 2.5 [1.0,4.0] 1.25 true [10,20]
    select count(*) from many a, many b where a.n = b.n + 1 ==> 199999
    select count(*) from many a where exists (select 1 from many b where b.n = a.n * 2) ==> 100000
    select max(s) from (select sum(n) over (order by n) s from many) t ==> 19999900000
  `)("%s", (query, expected) => expect(run(query)).toBe(expected), 30_000);

  it("names columns as Beeline does", () => {
    const { columns } = plan("select d.*, title, 1, 2 as two from dept d");
    expect(columns.map(({ table, name }) => (table ? `${table}.${name}` : name))).toEqual([
      "d.dept",
      "d.title",
      "title",
      "_c2",
      "two",
    ]);
  });

  it("reads the tables again on every run", () => {
    const planned = plan("select (select count(*) from dept)");
    expect(planned.run(() => [])).toEqual([[0n]]);
    expect(planned.run(() => [[1, "x"]])).toEqual([[1n]]);
  });

  it("converts VALUES cell by cell", () => {
    const cell = (text) => [parseQuery(`select ${text}`).body.items[0].expression];
    const rows = ["9007199254740993", "1.5e0", "'7'", "null"].map(cell);
    const query = { kind: "query", with: [], orderBy: [], body: { kind: "values", rows } };
    expect(run(query, ["bigint"])).toBe("9007199254740993; 1; 7; NULL");
    expect(plan(query, ["int", "int"]).columns).toHaveLength(1);
    expect(run("select 1.005, 2", ["decimal(4,2)", "string"])).toBe("1.01 2");
  });
});

describe("partition pruning", () => {
  it.each(cases`
    select * from log where day = 'tue' and id > 0 ==> tue
    select * from log where upper(day) in ('MON', 'WED') ==> mon wed
    select * from log where day = 'tue' or id = 1 ==> mon tue wed
    select * from log where day = 'tue' or rand() > 0.5 ==> mon tue wed
    select * from days where day > 'mon' ==> tue wed
    select * from (select * from log limit 1) t where day = 'tue' ==> mon tue wed
    select * from (select day, count(*) over () n from log) t where day = 'tue' ==> mon tue wed
    select * from log l join emp e on l.id = e.id and day = 'tue' ==> tue
    select * from log l left join emp e on day = 'tue' ==> mon tue wed
    select * from emp e left join log l on day = 'tue' ==> tue
    select * from emp e left join log l on l.id = e.id where day = 'tue' ==> tue
    select * from emp e left join log l on l.id = e.id where day is null ==> mon tue wed
  `)("%s", (query, expected) => {
    const scan = plan(query).scans.find(({ table }) => table.name === "log");
    expect(["mon", "tue", "wed"].filter((day) => scan.mayMatch([day])).join(" ")).toBe(expected);
  });
});

describe("errors", () => {
  it.each(cases`
    select nope from dept ==> [Error 10004]: Line 1:7 Invalid table alias or column reference 'nope': (possible column names are: dept, title)
    select d.nope from dept d ==> [Error 10002]
    select x.id from emp ==> [Error 10004]
    select x.* from emp ==> [Error 10009]
    select e.dept, d.dept from emp e, dept d order by dept ==> Found in more than One Tables
    select dept from emp, dept ==> Found in more than One Tables
    select * from (select id, id from emp) t ==> [Error 10007]
    select 1 from emp join emp ==> [Error 10008]
    select constructor(1) ==> [Error 10011]
    select true + 1 ==> [Error 10014]
    select upper('a', 'b') ==> [Error 10015]
    select if(1, 2, 3) ==> [Error 10016]
    select name from emp group by dept ==> [Error 10025]: Line 1:7 Expression not in GROUP BY key 'name'
    select id, count(*) from emp ==> [Error 10025]
    select 300Y ==> [Error 10029]
    select id, explode(array(1)) from emp ==> [Error 10081]
    select id from emp where count(*) > 1 ==> [Error 10128]
    select sum(max(id)) from emp ==> [Error 10128]
    select id from emp order by 2 ==> [Error 10221]
    select rank() from emp ==> [Error 10247]
    select distinct dept from emp order by id ==> [Error 10004]
    select 1 union all select 'a' ==> Schema of both sides of union should match
    select (select id from emp) ==> return code 2
    select * from loop ==> Recursive view default.loop
  `)("%s", (query, message) => expect(() => run(query)).toThrow(message));

  it.each(["mask('a')", "mine(1)", "interval '1' day", "'a' rlike 'a++'", "unix_timestamp('PST', 'z')"])(
    "refuses %s by name",
    (expression) => expect(() => run(`select ${expression}`)).toThrow(UnsupportedError),
  );
});
