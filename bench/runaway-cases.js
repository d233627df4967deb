// The scenarios that bench/runaways.js runs. Each keeps within the limits on files and statements, and is huge in sum.

const sql = (text, keys) => ({ sql: text, ...keys });
const forever = (...steps) => ({ repeat: 100_000, steps });
const numbers = (count) =>
  `(SELECT n FROM (SELECT 1) one LATERAL VIEW posexplode(split(space(${count - 1}), ' ')) blanks AS n, blank)`;
const columns = (count, type = " INT") => Array.from({ length: count }, (_, index) => `c${index}${type}`).join(", ");

const SHOP = sql("CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr'); USE shop");
const TABLE = sql("CREATE TABLE t (i INT); INSERT INTO t VALUES (1)");
const HUGE = "upper(repeat('x', 15000000 + n))";
const CENTURY = { advance: "100y" };
const CHEAP = { repeat: 999, steps: [{ repeat: 999, steps: [{ note: "Round ${i}" }] }] };

export const CASES = {
  "rows that double": { steps: [TABLE, forever(sql("INSERT INTO t SELECT * FROM t"))] },
  "rows overwritten": {
    steps: [TABLE, forever(sql(`INSERT OVERWRITE TABLE t SELECT n + \${i} FROM ${numbers(20_000)} a`))],
  },
  "updates on ACID version 1": {
    clusters: { source: { version: "hdp-2.6.5" } },
    steps: [
      sql(
        "CREATE TABLE t (i INT, j INT) CLUSTERED BY (i) INTO 2 BUCKETS STORED AS ORC TBLPROPERTIES ('transactional'='true')",
      ),
      sql(`INSERT INTO t SELECT n, 0 FROM ${numbers(50_000)} a`),
      forever(sql("UPDATE t SET j = ${i} WHERE i = ${i}")),
    ],
  },
  "huge strings in a result": { steps: [sql(`SELECT ${HUGE} FROM ${numbers(1000)} a`)] },
  "huge strings in an aggregate": { steps: [sql(`SELECT size(collect_list(${HUGE})) FROM ${numbers(1000)} a`)] },
  "huge strings in a table": {
    steps: [sql("CREATE TABLE t (s STRING)"), forever(sql("INSERT INTO t SELECT repeat('é€', 500000 + ${i})"))],
  },
  "huge variables": {
    steps: [sql(`SET hivevar:a=${"x".repeat(1e6)}`), forever(sql("SET hivevar:v${i}=${i}${hivevar:a}"))],
  },
  "saved rows": { steps: [forever(sql("SELECT upper(repeat('x', 1000000))", { save: "row${i}" }))] },
  "a huge result": {
    steps: [sql(`SELECT a.n, b.n, a.n * b.n, concat(a.n, b.n) FROM ${numbers(1400)} a, ${numbers(1400)} b`)],
  },
  "a string of many characters": {
    steps: [forever(sql("SELECT reverse(replace(repeat('€', 15000000), '€', 'я'))", { save: "row${i}" }))],
  },
  "padded text": {
    steps: [
      sql(`CREATE EXTERNAL TABLE t (${columns(10, " CHAR(255)")})`),
      sql(`INSERT INTO t SELECT ${Array(10).fill("'€'")} FROM ${numbers(300_000)} a`),
    ],
  },
  "a stream's array of structs": {
    steps: [
      sql(`CREATE TABLE t (a ARRAY<STRUCT<${columns(100, ": INT")}>>)`),
      sql("SELECT repeat('\\002', 3000000)", { save: "items" }),
      { stream: "s", table: "t", write: [["${items}"]] },
    ],
  },
  "a window's lists": { steps: [sql(`SELECT size(collect_list(n) OVER (ORDER BY n)) FROM ${numbers(30_000)} a`)] },
  tables: { steps: [forever(sql("CREATE TABLE t${i} (i INT); INSERT INTO t${i} VALUES (1)"))] },
  "wide tables": { steps: [forever(sql(`CREATE TABLE t\${i} (${columns(1000)})`))] },
  partitions: {
    steps: [
      sql("CREATE TABLE t (i INT) PARTITIONED BY (p INT)"),
      forever(sql(`INSERT INTO t PARTITION (p) SELECT n, \${i} * 100 + n FROM ${numbers(100)} a`)),
    ],
  },
  files: {
    steps: [{ repeat: 9, steps: [sql("SELECT ${i}", { save: "d" }), forever({ put: "/tmp/${d}/${i}/f", text: "x" })] }],
  },
  "files that double": {
    steps: [{ put: "/d/f", text: "x".repeat(1e6) }, forever(sql("dfs -cp /d /e; dfs -mv /e /d/${i}"))],
  },
  events: {
    steps: [SHOP, TABLE, { repeat: 9, steps: [forever(sql("ALTER TABLE t SET TBLPROPERTIES ('k'='${i}')"))] }],
  },
  queries: { steps: [{ repeat: 9, steps: [forever(sql("SELECT 1"))] }] },
  "metastore rows that double": {
    steps: [
      TABLE,
      forever({
        metastore: `INSERT INTO TABLE_PARAMS (TBL_ID, PARAM_KEY, PARAM_VALUE)
          SELECT TBL_ID, PARAM_KEY || '.\${i}', hex(zeroblob(2000)) FROM TABLE_PARAMS`,
      }),
    ],
  },
  backups: { steps: [sql(`CREATE TABLE t (${columns(1000)})`), forever({ backup: "b${i}" })] },
  "a policy every second": { steps: [SHOP, { policy: "dr", database: "shop", every: "1s" }, CENTURY] },
  "a scheduled query every second": {
    clusters: { source: { version: "hive-4.0" } },
    steps: [sql("CREATE SCHEDULED QUERY q CRON '* * * * * ? *' AS SELECT 1; ALTER SCHEDULED QUERY q ENABLE"), CENTURY],
  },
  "a lock that is retried": {
    steps: [
      TABLE,
      sql("INSERT OVERWRITE TABLE t VALUES (2)", { as: "holder", hold: "txn.commit" }),
      sql("SET hive.lock.numretries=2000000000; DROP TABLE t"),
    ],
  },
  trace: { steps: [CHEAP], flags: ["--trace"] },
  "a JSON report": { steps: [CHEAP], flags: ["--reporter", "json"] },
  "a JSON report with a trace": {
    steps: [TABLE, forever(sql(`SELECT n FROM ${numbers(1000)} a`))],
    flags: ["--trace", "--reporter", "json"],
  },
  // This one passes, since its recording is cut before it fills the heap.
  timeline: {
    steps: [{ repeat: 1000, steps: [sql("SELECT upper(repeat('x', 500000 + ${i}))")] }],
    flags: ["--html", "timeline.html"],
  },
};
