/** Valid statements, each with a part of the tree that it must give. */
export const SAMPLES: [string, object][] = [
  [
    "REPL DUMP `*` FROM 5 TO 9 LIMIT 2 WITH ('a'='b')",
    { pattern: { database: "*" }, from: 5, to: 9, limit: 2, with: { a: "b" } },
  ],
  [
    "repl dump D.'a.*'.'b' replace d.'c' from 1",
    { pattern: { database: "d", include: "a.*", exclude: "b" }, replace: { include: "c" } },
  ],
  ["repl dump d.t", { pattern: { database: "d", table: "t" } }],
  ["repl load from '/p'", { kind: "repl-load", path: "/p" }],
  ["explain repl load d.t from '/p'", { statement: { database: "d", table: "t" } }],
  ["repl status d with ('a'='b')", { kind: "repl-status", database: "d" }],
  [
    "create schema if not exists D comment 'c' location '/l' with dbproperties ('K'='v')",
    { name: "d", location: "/l", properties: { K: "v" } },
  ],
  ["drop database if exists d cascade", { ifExists: true, cascade: true }],
  ["alter database d set owner role Admins", { change: { owner: { type: "ROLE", name: "Admins" } } }],
  [
    "create external table `d.t` (key int comment 'k', value map<string,array<int>>) partitioned by (day date) clustered by (key) sorted by (key desc) into 4 buckets skewed by (key) on ((1),(2)) stored as directories row format delimited fields terminated by '\\001' stored as ORC location '/x'",
    {
      table: { database: "d", name: "t" },
      external: true,
      partitionedBy: [{ name: "day" }],
      bucketing: { count: 4, sortedBy: [{ descending: true }] },
      skewedBy: { storedAsDirectories: true },
      storage: { format: "orc", serdeProperties: { "field.delim": "\x01" } },
    },
  ],
  [
    "create table t (a int default 1, b int check (b > 0) enable, constraint k foreign key (a) references u (x) disable novalidate rely)",
    {
      constraints: [
        { kind: "default", columns: ["a"], expression: "1" },
        { expression: "b > 0", enable: true },
        { name: "k", references: { columns: ["x"] }, enable: false, validate: false, rely: true },
      ],
    },
  ],
  [
    "create table t stored by 'H' with serdeproperties ('a'='b')",
    { storage: { handler: "H", serdeProperties: { a: "b" } } },
  ],
  [
    "create transactional table t partitioned by (p) as select 1 a, 2 p",
    { transactional: true, partitionedByNames: ["p"], as: { kind: "query" } },
  ],
  ["create temporary table t like u", { temporary: true, like: { name: "u" } }],
  ["alter table t rename to d.u", { change: { kind: "rename", to: { database: "d" } } }],
  [
    "alter table t partition (p=1) rename to partition (p='it\\'s')",
    { change: { to: [{ name: "p", value: "it's" }] } },
  ],
  [
    "alter table t add if not exists partition (p=1) location '/a' partition (p=date '2020-01-01')",
    { change: { partitions: [{ location: "/a" }, { spec: [{ value: "2020-01-01" }] }] } },
  ],
  [
    "alter table t drop if exists partition (p<1), partition (p!=true) purge",
    { change: { filters: [[{ operator: "<" }], [{ operator: "<>", value: "true" }]], purge: true } },
  ],
  [
    "alter table t change column a b bigint comment 'c' after z cascade",
    { change: { name: "a", column: { name: "b" }, position: { after: "z" }, cascade: true } },
  ],
  ["alter table t add columns (a int)", { change: { kind: "add-columns" } }],
  ["alter table t add constraint k primary key (a) disable", { change: { constraint: { kind: "primary-key" } } }],
  ["alter table t unset tblproperties if exists ('a', 'b')", { change: { keys: ["a", "b"], ifExists: true } }],
  ["alter table t exchange partition (p=1) with table u", { change: { with: { name: "u" } } }],
  ["alter table t partition (p=1) compact 'major' and wait", { change: { type: "major", wait: true } }],
  ["alter table t set fileformat orc", { change: { storage: { format: "orc" } } }],
  [
    "create or replace view v (x) as select a from T join d.u -- done",
    { mode: "or-replace", text: "select a from T join d.u" },
  ],
  ["alter view v as select 1", { mode: "alter", text: "select 1" }],
  ["alter view v rename to w", { view: true, change: { kind: "rename" } }],
  ["create function d.f as 'C' using jar 'a', file 'b'", { resources: [{ type: "JAR" }, { uri: "b" }] }],
  ["drop table if exists t purge", { type: "TABLE", purge: true }],
  ["truncate table t partition (p=1)", { partition: [{ value: "1" }] }],
  ["msck repair table t sync partitions", { repair: true, mode: "sync" }],
  [
    "insert into t partition (p) (a, p) values (1, 'x'), (-2, null)",
    {
      columns: ["a", "p"],
      query: {
        body: {
          rows: [
            [{ text: "1" }, { value: "x" }],
            [{ operator: "-" }, { kind: "null" }],
          ],
        },
      },
    },
  ],
  [
    "with c as (select 1 a) from c insert overwrite table t select a where a > 0",
    { overwrite: true, query: { with: [{ name: "c" }], body: { from: { kind: "table" }, where: { operator: ">" } } } },
  ],
  ["insert overwrite local directory '/d' stored as orc select * from t", { local: true, storage: { format: "orc" } }],
  [
    "update t set a = a + 1, b = 'x' where a == 2",
    { assignments: [{ column: "a" }, { column: "b" }], where: { operator: "=" } },
  ],
  ["delete from t", { kind: "delete" }],
  [
    "merge into t as a using (select 1 k) b on a.k = b.k when matched and b.k > 1 then update set v = 1 when matched then delete when not matched then insert values (b.k, 0)",
    { alias: "a", branches: [{ kind: "update" }, { kind: "delete" }, { kind: "insert" }] },
  ],
  ["load data local inpath '/f' overwrite into table t partition (p=1)", { local: true, overwrite: true }],
  ["export table t to '/e'", { path: "/e" }],
  ["import external table t from '/e' location '/l'", { external: true, location: "/l" }],
  ["analyze table t partition (p) compute statistics for columns", { columns: [] }],
  ["show tables in d like t1", { database: "d", pattern: "t1" }],
  ["show functions like 'd.*'", { pattern: "d.*" }],
  ["show columns from t in d", { table: { database: "d", name: "t" } }],
  ["show tblproperties t('k')", { key: "k" }],
  ["show table extended like t partition (p=1)", { pattern: "t", partition: [{ name: "p" }] }],
  ["show locks database d", { database: "d" }],
  ["desc formatted d.t partition (p=1) c", { mode: "formatted", column: "c" }],
  ["describe database extended d", { extended: true }],
  ["abort transactions 1 2", { ids: [1, 2] }],
  ["commit work;", { kind: "commit" }],
  ["-- why\nSET hivevar:x = a='b' ", { key: "hivevar:x", value: "a='b'" }],
  ["reset -d a b", { keys: ["a", "b"] }],
  ["dfs -ls '/a b' /c/*", { args: ["-ls", "/a b", "/c/*"] }],
  [
    "select /*+ mapjoin(t) */ day, rank status, t.* from t limit 1, 2",
    { body: { items: [{}, { alias: "status" }, { kind: "star", table: "t" }] }, offset: 1, limit: 2 },
  ],
  [
    "select 1 from a, b left semi join c on true full outer join d using (k)",
    { body: { from: { type: "full", using: ["k"], left: { type: "left-semi", left: { type: "cross" } } } } },
  ],
  [
    "select * from ((select 1) union all (select 2)) x",
    { body: { from: { alias: "x", query: { body: { all: true } } } } },
  ],
  ["select * from ((select 1) x join y)", { body: { from: { kind: "join" } } }],
  [
    "select 1 union select 2 intersect select 3 order by 1 desc nulls last",
    { body: { operator: "intersect", left: { operator: "union" } }, orderBy: [{ descending: true, nulls: "last" }] },
  ],
  [
    "select x from t lateral view outer explode(m) e as k, x distribute by k sort by x",
    { body: { from: { outer: true, columns: ["k", "x"] } }, orderBy: [{ expression: { name: "x" } }] },
  ],
  ["select 1 from t group by a, b grouping sets ((a, b), b, ())", { body: { groupingSets: [[0, 1], [1], []] } }],
  ["select 1 from t group by a, b with rollup", { body: { groupingSets: [[0, 1], [0], []] } }],
  ["select 1 from t group by cube (a, b)", { body: { groupingSets: [[0, 1], [0], [1], []] } }],
  [
    "select sum(a) over (w rows between unbounded preceding and 1 following) from t window w as (partition by p order by a)",
    {
      body: {
        items: [{ expression: { over: { partitionBy: [{ name: "p" }], frame: { start: -Infinity, end: 1 } } } }],
      },
    },
  ],
  [
    "select case when a in (select 1) then cast(b as dec) else if(c, 1L, 2.5BD) end from t where not exists (select 1)",
    { body: { where: { operand: { kind: "exists" } } } },
  ],
];
