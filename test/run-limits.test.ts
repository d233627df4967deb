// The limits on a whole run, in each face of hivesim. V8 is made to report a tiny heap, so a runaway ends at once.
import v8 from "node:v8";
import { inflateSync } from "node:zlib";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { loadEngine } from "../src/emulator/cluster/world.js";
import { createClusters } from "../src/index.js";
import { readScenario } from "../src/scenario/read/read-scenario.js";
import { record } from "../src/scenario/record/recorder.js";
import { runScenario } from "../src/scenario/run/scenario-runner.js";
import { inFolder } from "./cli/harness.js";
import { startServer } from "./server/harness.js";

const MB = 2 ** 20;
/** In this heap a run may hold 3 MB. */
const HEAP_MB = 36;
const MEMORY =
  "The run needs more than 3 MB of memory, which is the limit in a heap of 36 MB. " +
  "To double the limit, run hivesim with NODE_OPTIONS=--max-old-space-size=72 (see docs/limits.md).";

beforeEach(async () => {
  // The host takes a third of a heap that is smaller than the usual young generation.
  const youngMb = Number.parseInt(process.versions.node, 10) < 23 ? 48 : 2 * HEAP_MB;
  const spy = vi.spyOn(v8, "getHeapStatistics").mockReturnValue({ heap_size_limit: (HEAP_MB + youngMb) * MB });
  await loadEngine({ heapBytes: HEAP_MB * MB });
  return () => {
    spy.mockRestore();
    return loadEngine();
  };
});

const numbers = (count) => `(SELECT posexplode(split(space(${count - 1}), ' ')) AS (n, blank))`;
const often = (...steps) => ({ repeat: 10_000, steps });
const scenarioOf = (steps, version = "hdp-3.1") =>
  readScenario(JSON.stringify({ clusters: { source: { version }, replica: { version } }, steps }, null, 1)).scenario;
const failuresOf = (...args) => runScenario(scenarioOf(...args), { summarizes: true }).failures;

const TABLE = { sql: "CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE d.t (s STRING)" };
const HUGE_QUERY = `SELECT repeat('x', 100000 + n) FROM ${numbers(100)} a`;
const BIG_INSERT = "INSERT INTO d.t SELECT repeat('x', 100000)";
/** Its runs fail at once, and hold next to no memory. */
const FAILING_POLICY = [TABLE, { policy: "dr", database: "d", every: "1s", retries: 0 }, { stop: "source" }];
const readAs = (type, text, format = "TEXTFILE") => [
  { put: "/d/f", text },
  {
    sql: `CREATE EXTERNAL TABLE t (a ${type}) STORED AS ${format} LOCATION '/d'; SELECT 1 FROM t WHERE a IS NULL LIMIT 1`,
  },
];
const streamTo = (type, text) => [{ sql: `CREATE TABLE t (a ${type})` }, { stream: "s", table: "t", write: [[text]] }];
const PADDED_QUERY = `SELECT CAST(n AS CHAR(255)) FROM ${numbers(4000)} a`;
const MANY_LINES = { put: "/f", text: "x\n".repeat(30_000) };
const SHARED_STRING = `${numbers(100)} a, (SELECT repeat('x', 30000) s) b`;
const DOUBLING = `steps:
  - sql: CREATE TABLE t (i INT); INSERT INTO t VALUES (1)
  - repeat: 30
    steps:
      - sql: INSERT INTO t SELECT * FROM t
`;

describe("a run ends at the limit on memory", () => {
  test.each([
    ["in a result", [{ sql: HUGE_QUERY }]],
    ["in an aggregate", [{ sql: `SELECT size(collect_list(repeat('x', 100000 + n))) FROM ${numbers(100)} a` }]],
    ["in a join", [{ sql: `SELECT count(*) FROM ${numbers(300)} a, ${numbers(300)} b` }]],
    ["in tables' rows", [TABLE, often({ sql: BIG_INSERT })]],
    ["in the items of a text file's arrays", readAs("ARRAY<STRUCT<x:INT>>", "\x02".repeat(30_000))],
    ["in the items of its inner maps", readAs("STRUCT<m:MAP<INT,INT>>", "\x03".repeat(30_000))],
    [
      "in the fields of its structs",
      readAs(`STRUCT<${"abcdefgh".replace(/./g, "$&:INT,")}z:INT>`, "\n".repeat(10_000)),
    ],
    [
      "in the items of an ORC file's arrays",
      readAs("ARRAY<ARRAY<INT>>", `ORC ["a"]\n[[${"[],".repeat(30_000)}[]]]`, "ORC"),
    ],
    ["in the items of a stream's arrays", streamTo("ARRAY<STRUCT<x:INT>>", "\x02".repeat(30_000))],
    ["in the escapes of a stream's file", streamTo("STRING", "\x01".repeat(140_000))],
    ["in a file's escapes", [{ sql: "CREATE TABLE t STORED AS ORC AS SELECT repeat('\\001', 140000) s" }]],
    ["in a file's padding", [{ sql: `INSERT OVERWRITE DIRECTORY '/d' ${PADDED_QUERY}` }]],
    [
      "in a file's word for NULL",
      [
        { sql: `CREATE EXTERNAL TABLE t (i INT) TBLPROPERTIES ('serialization.null.format'='${"n".repeat(1000)}')` },
        { sql: `INSERT INTO t SELECT NULL FROM ${numbers(1000)} a` },
      ],
    ],
    [
      "in a compacted file's header",
      [
        { sql: "CREATE TABLE t (i INT) STORED AS TEXTFILE; INSERT INTO t VALUES (1); INSERT INTO t VALUES (2)" },
        { sql: "ALTER TABLE t SET TBLPROPERTIES ('skip.header.line.count'='2000000000')" },
        { sql: "ALTER TABLE t COMPACT 'major' AND WAIT" },
      ],
    ],
    ["in a result's padding", [{ sql: PADDED_QUERY }]],
    ["in a result's field names", [{ sql: `SELECT named_struct('${"k".repeat(1000)}', n) FROM ${numbers(1000)} a` }]],
    ["in the lines of cat", [MANY_LINES, { cat: "/f" }]],
    ["in the lines of dfs -cat", [MANY_LINES, { sql: "dfs -cat /f" }]],
    ["in a window's lists", [{ sql: `SELECT size(collect_list(n) OVER (ORDER BY n)) FROM ${numbers(1000)} a` }]],
    ["in distinct values", [{ sql: `SELECT count(DISTINCT s, n) FROM ${SHARED_STRING}` }]],
    ["in the parts of a split", [{ sql: `SELECT count(split(upper(s), 'y')) FROM ${SHARED_STRING}` }]],
    ["in a window's keys", [{ sql: `SELECT count(*) OVER (PARTITION BY s, n) FROM ${SHARED_STRING}` }]],
    ["in files", [often({ put: "/tmp/${i}/f", text: "x" })]],
    ["in saved rows", [often({ sql: "SELECT repeat('x', 100000)", save: "row${i}" })]],
    ["in background steps' results", [often({ sql: "SELECT repeat('x', 100000)", as: "query${i}" })]],
    ["in backups", [often({ backup: "backup${i}" })]],
    ["in a metastore query", [{ metastore: "SELECT hex(zeroblob(1000000))" }]],
    ["although the step expects an error", [{ sql: HUGE_QUERY, error: true }]],
    ["in the background", [{ sql: HUGE_QUERY, as: "query" }]],
  ])("%s", (_, steps) => {
    expect(failuresOf(steps)).toMatchObject([{ kind: "limit", message: MEMORY }]);
  });

  test("in a policy, which does not retry", () => {
    const files = { repeat: 900, steps: [{ put: "/warehouse/d/${i}", text: "x" }] };
    const table = { sql: "CREATE TABLE d.plain (s STRING) LOCATION '/warehouse/d'" };
    const steps = [TABLE, files, table, { policy: "dr", database: "d" }, { replicate: "dr", error: true }];
    expect(failuresOf(steps, "hdp-2.6.5")).toMatchObject([{ kind: "limit", stepPath: ["steps", 4] }]);
  });

  test("in a scheduled query", () => {
    const create = `CREATE SCHEDULED QUERY q CRON '* * * * * ? *' AS ${HUGE_QUERY}; ALTER SCHEDULED QUERY q ENABLE`;
    expect(failuresOf([{ sql: create }, { advance: "1h" }], "hive-4.0")).toMatchObject([{ message: MEMORY }]);
  });
});

test.each([
  ["strings that a condition builds", [{ sql: `SELECT 1 FROM ${numbers(100)} a WHERE repeat('x', 100000 + n) = 'y'` }]],
  [
    "the distinct values of a window's frames",
    [{ sql: `SELECT count(DISTINCT n) OVER (ORDER BY n ROWS 200 PRECEDING) FROM ${numbers(1000)} a` }],
  ],
  ["the rows of earlier statements", [{ sql: "SELECT repeat('x', 100000);".repeat(30) }]],
  ["a row that is saved anew", [{ repeat: 30, steps: [{ sql: "SELECT repeat('x', 100000)", save: "row" }] }]],
  ["deleted files", [{ repeat: 400, steps: [{ sql: "dfs -mkdir -p /a/b/c/d/e; dfs -rm -r -skipTrash /a" }] }]],
  [
    "a correlated subquery's rows",
    [{ sql: `SELECT 1 FROM ${numbers(300)} a WHERE EXISTS (SELECT b.n FROM ${numbers(300)} b WHERE b.n > a.n)` }],
  ],
])("%s do not add up", (_, steps) => {
  expect(failuresOf(steps)).toEqual([]);
});

test.each([
  [
    "stores more than 72 MB in files and metastores",
    [{ put: "/d/f", text: "x".repeat(1_000_000) }, often({ sql: "dfs -cp /d /e; dfs -mv /e /d/${i}" })],
  ],
  [
    "starts more than 720 scheduled runs, which is the limit in a heap of 36 MB. The last was of policy dr.",
    [...FAILING_POLICY, often({ advance: "1m" })],
  ],
  ["would start more than 720 scheduled runs", [...FAILING_POLICY, { advance: "100y" }]],
  [
    "stops the clock for timers more than 36,000 times",
    [
      TABLE,
      { sql: "INSERT OVERWRITE TABLE d.t VALUES ('x')", as: "holder", hold: "txn.commit" },
      { sql: "SET hive.lock.numretries=2000000000; DROP TABLE d.t" },
    ],
  ],
])("a run ends once it %s", (words, steps) => {
  expect(failuresOf(steps)).toMatchObject([{ kind: "limit", message: expect.stringContaining(words) }]);
});

test("run gives the place, and goes on to the next file", async () => {
  const { run } = inFolder({ "a.yaml": DOUBLING, "b.yaml": "steps: [sql: SELECT 1]" });
  const { status, stdout, stderr } = await run("run a.yaml b.yaml --reporter json --workers 1");
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  expect(JSON.parse(stdout).scenarios).toMatchObject([
    { status: "failed", failures: [{ kind: "limit", message: MEMORY, line: 5, iteration: expect.any(Number) }] },
    { status: "passed" },
  ]);
});

test("what a report gathers counts too", async () => {
  const { run } = inFolder({ "a.json": JSON.stringify({ steps: [{ repeat: 4000, steps: [{ note: "Again." }] }] }) });
  expect((await run("run a.json")).status).toBe(0);
  for (const flags of ["--trace", "--reporter json"])
    expect((await run(`run a.json ${flags}`)).stdout).toContain(MEMORY);
});

test("a sweep does not pass without the tables that are too large to compare", async () => {
  const steps = [
    { sql: "CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); REPL DUMP d" },
    { sql: "CREATE EXTERNAL TABLE big (s STRING) LOCATION '/big'" },
    // The checker has room to read these rows, but a SELECT has no room for a second copy.
    { put: "/big/f", text: "x\n".repeat(12_000) },
  ];
  const { run } = inFolder({ "a.json": JSON.stringify({ steps }) });
  expect((await run("run a.json")).status).toBe(0);
  expect(await run("sweep a.json --workers 1")).toMatchObject({ status: 2, stdout: expect.stringContaining(MEMORY) });
});

test("a sweep does not pass with a case that a limit has stopped, and neither do its merged shards", async () => {
  // The run keeps the text of its statements. It has room for this dump, but not for a retry as well.
  const steps = [TABLE, { sql: `REPL DUMP d WITH ('k'='${"x".repeat(750_000)}')` }];
  const { run } = inFolder({ "a.json": JSON.stringify({ steps }) });
  const sweep = await run("sweep a.json --sample 1 --workers 1 --shard 1/1 --reporter json");
  expect(sweep.status).toBe(2);
  expect(JSON.parse(sweep.stdout)).toMatchObject({
    summary: { cases: 1, passed: 0, failed: 0, unjudged: 0, stopped: 1 },
    scenarios: [{ status: "invalid", unjudged: [], stopped: [{ reason: MEMORY, cases: 1 }] }],
  });
  const merged = await inFolder({ "1.json": sweep.stdout }).run("merge 1.json");
  expect(merged).toMatchObject({ status: 2, stdout: expect.stringContaining(`1 stopped at a limit. ${MEMORY}`) });
});

test("a run that ends at a limit gets its timeline, with the place", async () => {
  const { run, read } = inFolder({ "a.yaml": DOUBLING });
  expect(await run("run a.yaml --html a.html")).toMatchObject({ status: 1, stdout: expect.stringContaining(MEMORY) });
  const [, packed] = /id="recording">([^<]*)/.exec(read("a.html"));
  expect(JSON.parse(inflateSync(Buffer.from(packed, "base64url"))).failures).toMatchObject([
    { message: MEMORY, line: 5 },
  ]);
});

test("a recording is cut, and its run goes on", () => {
  const steps = [{ repeat: 30, steps: [{ sql: "SELECT repeat('x', 100000)" }] }];
  expect(record(scenarioOf(steps))).toMatchObject({ isCut: true, failures: [] });
  expect(record(scenarioOf([TABLE, often({ sql: BIG_INSERT })])).failures).toMatchObject([{ message: MEMORY }]);
});

test("the shell takes the step back, and keeps the session", async () => {
  const { run, read } = inFolder();
  const input = `${TABLE.sql};\n${`${BIG_INSERT};\n`.repeat(16)}SHOW TABLES IN d;\n!save kept.yaml\n`;
  const { status, stdout, stderr } = await run("shell", input);
  expect(status).toBe(1);
  expect(stdout + stderr).toContain(MEMORY);
  expect(stdout).toMatch(/The step was taken back\..*1 row selected/s);
  expect(runScenario(readScenario(read("kept.yaml")).scenario).failures).toEqual([]);
});

test("check says where it stopped", async () => {
  const ddl = Array.from({ length: 500 }, (_, index) => `CREATE TABLE d.t${index} (i INT);`).join("\n");
  const { status, stderr } = await inFolder({ "a.sql": ddl }).run("check a.sql --from hdp-3.1");
  expect(status).toBe(2);
  expect(stderr).toMatch(/^hivesim: the check stopped at "\w+ \d+\/500"\. The run needs more than 3 MB/);
});

test("the library goes on after a statement that is too large, but not after a run that is", async () => {
  const hive = await createClusters();
  onTestFinished(() => hive.close());
  hive.step(TABLE);
  expect(() => hive.sql(`INSERT INTO d.t ${HUGE_QUERY}`)).toThrow(MEMORY);
  expect(hive.step({ metastore: "SELECT 1 FROM TXNS WHERE TXN_STATE = 'o'" })).toEqual([]);
  expect(() => hive.step(often({ put: "/tmp/${i}", text: "x" }))).toThrow(MEMORY);
  for (const call of [() => hive.sql("SELECT 1"), hive.summary, hive.finish]) expect(call).toThrow(MEMORY);
});

test("serve answers with the limit, also to a client that waits, and its recording replays", async () => {
  const { open, post, step, problems } = await startServer();
  const [client, waiter] = [await open(), await open()];
  await expect(client.query(HUGE_QUERY)).rejects.toMatchObject({ errorMessage: MEMORY, sqlState: "53000" });
  expect(await client.query("SELECT 1")).toEqual([[1]]);

  await step({ sql: "INSERT OVERWRITE TABLE sales.orders VALUES (2, 'jam')", as: "holder", hold: "txn.commit" });
  const waiting = await waiter.start("DROP TABLE sales.orders");
  expect(await post(often({ put: "/tmp/${i}", text: "x" }))).toMatchObject({ failures: [{ kind: "limit" }] });
  expect(await waiter.state(waiting)).toBe("ERROR_STATE");
  await expect(client.query("SELECT 1")).rejects.toThrow(MEMORY);
  expect(problems.splice(0)).toEqual([{ kind: "failure", message: MEMORY }]);
});
