import initSqlJs from "sql.js";
import { expect, test } from "vitest";
import { prepareUserStatement } from "../../../../src/emulator/metastore/backend/user-statement.js";

const database = new (await initSqlJs()).Database();
database.exec(`CREATE TABLE T (A, B);
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500) INSERT INTO T SELECT i, i % 3 FROM n`);

function run(sql) {
  const { columns, rows } = prepareUserStatement(database, sql).run(() => {});
  return { names: columns.map(({ name }) => name), rows };
}

test.each([
  "SELECT 'now', 'random()' AS random, unixepoch('2020-01-01') / 7 || '', datetime(A, 'unixepoch', 'subsec') FROM T",
  "WITH date(x) AS (SELECT CAST(1 AS TIME(3))) SELECT strftime('%Y', date(x + 2460000, NULL)), time(max(x, 2)) AS t FROM date",
  "select count(*) from T -- where",
  "SELECT A FROM T WHERE A = 1 OR B = 2 AND A < 9 ORDER BY A DESC;",
  "SELECT (SELECT max(A) FROM T), 'it''s from T' FROM T AS x LIMIT 1",
  "SELECT x.A, y.A FROM T x LEFT JOIN T y ON y.A = x.A + 499 WHERE x.A < 3",
  "SELECT B, count(*) FROM main.T GROUP BY B HAVING B IS NOT DISTINCT FROM 1",
  "SELECT count(*) FILTER (WHERE B = 0) FROM (SELECT * FROM T) s, json_each('[1,2]')",
  "WITH c AS (SELECT A FROM T WHERE A < 3) SELECT * FROM c UNION ALL SELECT rowid FROM T WHERE A = 7",
  "WITH RECURSIVE c(x) AS (VALUES (1) UNION ALL SELECT x + 1 FROM c) SELECT x FROM c LIMIT 3",
  "SELECT * FROM (SELECT (SELECT max(A) FROM T)), (VALUES (1), (2)), (SELECT count(*) FROM T) AS 'a''b'",
  "WITH c AS (SELECT (SELECT max(A) FROM T)), d AS MATERIALIZED (SELECT 1 AS 'a\"b') SELECT * FROM c, d",
  "WITH T AS (SELECT 1 x) SELECT * FROM T, (WITH T AS (SELECT 2 y) SELECT * FROM T a, main.T b LIMIT 2)",
  "WITH c AS (SELECT 1 x UNION ALL SELECT x + 1 FROM c, T WHERE A = x AND x < 4) SELECT * FROM c",
  "SELECT count(*) FROM T x LEFT JOIN (T y JOIN T z USING (A)) ON y.A = x.A + 490",
  "SELECT count(*) FROM (T y JOIN T z USING (A)) j, (T) k, (T u) v WHERE k.A = 1 AND v.A = 1",
  "SELECT (SELECT sum(v) FROM (SELECT x.A v)) FROM T x, json_each(json_array(x.B)) e WHERE e.value = 1",
])("gives what SQLite gives: %s", (sql) => {
  const [{ columns, values }] = database.exec(sql) as [{ columns: string[]; values: unknown[][] }];
  const rows = values.map((row) => row.map((cell) => cell?.toString() ?? null));
  expect(run(sql)).toEqual({ names: columns, rows });
});

test.each([
  "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) SELECT count(*) FROM c",
  "SELECT count(*) FROM T a, T b, T c JOIN T d",
  "WITH c AS (SELECT count(*) FROM T a, T b, T c JOIN T d) DELETE FROM T WHERE A IN c RETURNING A",
  "WITH c AS MATERIALIZED (SELECT A FROM T) SELECT count(*) FROM c a, c b, c, c d",
  `SELECT count(*) FROM (${Array(4).fill("(SELECT DISTINCT A FROM T)")})`,
])("stops %s", { timeout: 60_000 }, (sql) => {
  expect(() => run(sql)).toThrow("a metastore query that visits more than 2,000,000 rows");
});

test("refuses a join whose rows it cannot count", () => {
  const sql = "SELECT (SELECT count(*) FROM T y, (SELECT x.A)) FROM T x";
  expect(() => run(sql)).toThrow("joins a correlated subquery");
});

test.each([
  "random()",
  '"randomblob"(4)',
  "CURRENT_TIMESTAMP",
  "total_changes()",
  "date( /* nothing */ )",
  "strftime('%s')",
  "date('NOW')",
  "[datetime]('n' || 'ow')",
  "(SELECT julianday(x) FROM (SELECT 'now' AS x))",
  "time(CAST('now' AS BLOB))",
  "unixepoch('subsec')",
  "timediff('2020-01-01', lower('NOW'))",
  "datetime(0, 'unixepoch', 'local' || 'time')",
  "(SELECT file FROM pragma_database_list)",
])("the host does not reach a run through %s", (expression) => {
  expect(() => run(`SELECT ${expression}`)).toThrow("as a run must repeat exactly");
});
