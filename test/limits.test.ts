// Past each limit of docs/limits.md comes a refusal that names it.
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../src/emulator/values/limits.js";
import { createClusters } from "../src/index.js";
import { settings } from "../src/scenario/format/fields.js";
import { SCENARIO_LIMITS } from "../src/scenario/format/limits.js";
import { MODIFIERS } from "../src/scenario/format/modifiers.js";
import { readSqlFile } from "../src/scenario/format/sql-file.js";
import { parseStep } from "../src/scenario/read/parse-step.js";
import { readScenario } from "../src/scenario/read/read-scenario.js";

const TOO_MANY_TOKENS = "more than 300000 YAML tokens";
const SLOW = { timeout: 60_000 };

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");
const chain = (count, select) =>
  `WITH c0 AS (SELECT 1 a)${times(count, (i) => `, c${i + 1} AS (${select(`c${i}`)})`)} SELECT * FROM c${count}`;

const numbers = (count) => `(SELECT posexplode(split(space(${count - 1}), ' ')))`;

async function clusters() {
  const hive = await createClusters();
  onTestFinished(() => hive.close());
  return hive;
}

test("the manual gives every limit", () => {
  const manual = readFileSync("docs/limits.md", "utf8");
  const { durationMs, ...counts } = SCENARIO_LIMITS;
  for (const [name, count] of [counts, LIMITS].flatMap(Object.entries))
    expect(manual, name).toContain(` ${count.toLocaleString("en-US")} `);
  expect(manual).toContain(` ${durationMs / 86_400_000 / 365} years `);
});

test.each([
  ["brackets", `\nsteps: ${"[".repeat(100)}${"]".repeat(100)}`, 2, "nested more than 64 deep"],
  ["brackets for the parser's stack", `\nsteps: ${"[".repeat(20_000)}`, 2, "nested more than 64 deep"],
  ["dashes", `steps:\n${"- ".repeat(20_000)}`, 2, "nested more than 64 deep"],
  ["items", `\n\nsteps: [${",".repeat(3_000_000)}]`, 3, TOO_MANY_TOKENS],
  ["lines", "\n".repeat(3_000_000), 300_001, TOO_MANY_TOKENS],
  ["lines in a text", `steps:\n- note: |\n${"\n".repeat(1_100_000)}    a`, 3, TOO_MANY_TOKENS],
  ["escapes", `steps:\n- note: "${"\\q".repeat(3_000_000)}"`, 2, TOO_MANY_TOKENS],
  [
    "aliased text",
    `steps:\n- &a { note: ${"x".repeat(100_000)} }\n${"- *a\n".repeat(1000)}`,
    2,
    "100000000 characters",
  ],
  [
    "variables",
    `vars: { a: ${"x".repeat(500_000)} }\nsteps:\n${"- note: ${a}\n".repeat(201)}`,
    203,
    "100000000 characters",
  ],
])("a scenario with too many %s is refused at its place", SLOW, (_, text, line, message) => {
  expect(readScenario(text).problems).toMatchObject([{ line, message: expect.stringContaining(message) }]);
});

test("a large scenario within the limits is read", () => {
  const { problems } = readScenario(`steps:\n${"  - { sql: SELECT 1, rows: [[1], [-1]] } # - [\n".repeat(2200)}`);
  expect(problems).toEqual([]);
});

test("a long statement is one token", () => {
  expect(readScenario(`steps:\n- sql: INSERT INTO t VALUES ${"(1, -2), ".repeat(100_000)}(1, 2)`).problems).toEqual([]);
});

test("an endless duration is no duration", () => {
  expect(readScenario(`steps: [advance: ${"1s".repeat(2_000_000)}]`).problems[0].message).toContain(
    "Expected a duration",
  );
});

test("only the first problems are listed", () => {
  expect(readScenario(`steps:\n${"- nope\n".repeat(1000)}`).problems).toHaveLength(200);
});

test("a long list is refused at its first wrong row, and a step at its first stray keys", () => {
  const rows = readScenario(`steps:\n- sql: a\n  rows:\n${"  - 1\n".repeat(2500)}${"  - {}\n".repeat(2500)}`);
  expect(rows.problems[0]).toMatchObject({ line: 2504, message: "Name at least one column." });
  expect(MODIFIERS.breaks.safeParse(Array(5000).fill("nope")).error.issues).toHaveLength(200);
  expect(settings.safeParse({ ...Array(5000).fill([]) }).error.issues).toHaveLength(200);
  const keys = { sql: "a", ...Array(150_000).fill(1) };
  const problems = [];
  parseStep(keys, [], problems);
  expect(problems).toHaveLength(200);
});

test("a long list is expected whole", async () => {
  const hive = await clusters();
  const rows = Array.from({ length: 2500 }, (_, pos) => [pos]);
  hive.step({ sql: `SELECT pos FROM ${numbers(2500)} t`, rows });
  expect(() => hive.step({ sql: `SELECT pos FROM ${numbers(2499)} t`, rows })).toThrow("1 missing");
});

test("repeats whose counts come from a query are limited too", async () => {
  const hive = await clusters();
  hive.sql("SELECT 2000 n", { save: "s" });
  const repeat = (...steps) => ({ repeat: "${s.n}", steps });
  expect(() => hive.step(repeat(repeat({ note: "a" })))).toThrow("more than 1000000 steps");
  hive.step(repeat({ note: "a" }));
});

test.each(
  [
    ["SELECT space(16000001)", "a string of more than 16,000,000 characters"],
    ["SELECT lpad('a', 2147483647, 'b')", "a string of more than"],
    ["SELECT concat(space(9000000), space(9000000))", "a string of more than"],
    ["SELECT concat_ws(space(9000000), 'a', 'b', 'c')", "a string of more than"],
    ["SELECT replace(space(5000), ' ', space(5000))", "a string of more than"],
    ["SELECT regexp_replace(space(5000), '.+', repeat('$0', 5000))", "a string of more than"],
    ["SELECT printf('%s%s', space(9000000), space(9000000))", "a string of more than"],
    ["SELECT levenshtein(space(5000), space(5000))", "an edit distance that takes more than 20,000,000 steps"],
    ["SELECT space(20000) LIKE concat('%', space(9000), 'x')", "a LIKE pattern that takes more than"],
    [`dfs -ls ${"a''".repeat(70_000)}`, "a dfs command of more than 200,000 characters"],
    [`SELECT count(*) FROM ${numbers(1500)} a, ${numbers(1500)} b`, "a join that makes more than 2,000,000 rows"],
    [`SELECT 1 FROM ${numbers(20_000)} t GROUP BY ${times(11, (i) => `pos + ${i}, `)}pos WITH CUBE`, "grouping sets"],
    ["SELECT base64(CAST(space(13000000) AS BINARY))", "a string of more than"],
    ["SELECT get_json_object(repeat('[', 601), '$')", "JSON nested more than 600 deep"],
    ["SELECT json_tuple(repeat('1,', 1000001), 'a')", "JSON of more than 1,000,000 tokens"],
    ["SELECT get_json_object('1', space(200001))", "a JSON path of more than 200,000 characters"],
    ["SELECT from_unixtime(0, space(200001))", "a date pattern of more than 200,000 characters"],
    ["SELECT str_to_map(repeat('a,', 500001))", "an array or map of more than 1,000,000 values"],
    ["SELECT DISTINCT s, s t FROM (SELECT space(9000000) s) a", "a key of more than 16,000,000 characters"],
    [
      "CREATE TABLE long (i INT) PARTITIONED BY (p STRING); INSERT INTO long PARTITION (p) SELECT 1, repeat('/', 8001)",
      "a partition value of more than 8,000 characters",
    ],
    ["SELECT stack(2000001, 1)", "a table function that makes more than 2,000,000 rows"],
    [`SELECT ${"1,".repeat(50_000)}1`, "a SELECT of more than 50,000 columns"],
    [`SELECT ${"1, ".repeat(3_000_000)}1`, "a statement of more than 2,000,000 tokens"],
    [`CREATE TABLE t (${times(50_000, (i) => `c${i} INT,`)} z INT)`, "a table of more than 50,000 columns"],
    [`SELECT ${"*,".repeat(300)}* FROM (SELECT ${times(300, (i) => `1 c${i},`)}1 z) t`, "more than 50,000 columns"],
    [`SELECT 1 FROM (SELECT 1 a) t GROUP BY CUBE (${"a,".repeat(12)}a)`, "CUBE over more than 12 keys"],
    [`SELECT concat(${"1,".repeat(50_000)}1)`, "a call with more than 50,000 arguments"],
    [`SELECT ${"CASE ".repeat(30)}1${" WHEN 1 THEN 1 WHEN 2 THEN 2 END".repeat(30)}`, "with each branch written out"],
    [`SELECT ${"(".repeat(30)}'a'${" LIKE ANY ('a', 'b'))".repeat(30)}`, "with each branch written out"],
    [`SELECT 1 ${"/* ".repeat(20_000)}`, "ParseException"],
    [chain(40, (from) => `SELECT struct(a, a) a FROM ${from}`), "a type of more than 10,000 parts"],
    [chain(40, (from) => `SELECT array(a, a) a FROM ${from}`), "an array or map of more than 1,000,000 values"],
    [chain(40, (from) => `SELECT * FROM ${from} UNION ALL SELECT * FROM ${from}`), "more than 10,000 SELECTs"],
    [chain(400, (from) => `SELECT * FROM ${from}`), "queries nested more than 300 deep"],
    [
      `CREATE VIEW v0 AS SELECT 1 a;${times(51, (i) => `CREATE VIEW v${i + 1} AS SELECT a FROM v${i};`)}`,
      "nested more than 50",
    ],
  ].map(([sql, message]) => [sql.slice(0, 70), sql, message]),
)("%s is refused", SLOW, async (_, sql, message) => {
  const hive = await clusters();
  expect(() => hive.sql(sql)).toThrow(message);
});

test("a JSON string may have any number of escapes", async () => {
  const hive = await clusters();
  const sql = String.raw`SELECT length(get_json_object(concat('["', repeat('\\n', 7000000), '"]'), '$[0]'))`;
  hive.step({ sql, rows: [7_000_000] });
});

test("a long chain of printed views is put in order", SLOW, () => {
  const text = times(1000, (i) => `CREATE VIEW \`d\`.\`v${i}\` AS SELECT * FROM \`d\`.\`v${i + 1}\`;\n`);
  expect(readSqlFile(text, {}).map(({ line }) => line)).toEqual(Array.from({ length: 1000 }, (_, i) => 1000 - i));
});
