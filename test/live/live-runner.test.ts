import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { textResult } from "../../src/emulator/values/result.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";
import { scenarioOf, startStaging } from "./harness.js";

const STEPS = [
  { sql: "CREATE DATABASE shop; USE shop; CREATE TABLE t (id INT, item STRING) PARTITIONED BY (day INT)" },
  { repeat: 2, steps: [{ sql: "INSERT INTO t PARTITION (day=${i}) VALUES (${i}, NULL)" }] },
  { sql: "SELECT * FROM t ORDER BY id DESC", save: "top" },
  { sql: "SELECT ${top.id} + 1", rows: ["3"] },
  {
    sql: `SELECT 1Y, 2S, -9007199254740993L, CAST(1.1 AS FLOAT), 1E10, CAST('NaN' AS DOUBLE), CAST(1.5 AS DECIMAL(5,2)),
      true, CAST('é' AS BINARY), CAST('a' AS CHAR(3)), DATE '2020-01-02', TIMESTAMP '2020-01-02 03:04:05', NULL`,
  },
  { sql: "SELECT current_database()", connection: "other" },
  { close: "other" },
  { sql: "SHOW COMPACTIONS" },
  { policy: "dr", database: "shop", into: "copy" },
  { diff: "shop", into: "copy" },
  { replicate: "dr" },
  { diff: "shop", into: "copy", rows: [] },
  { sql: "INSERT INTO t PARTITION (day=1) VALUES (3, 'tea')" },
  { diff: "shop", into: "copy", rows: [["t", "rows"]] },
  { sql: "ALTER TABLE t ADD PARTITION (day=3)" },
  { diff: "shop", into: "copy", rows: [["t", "partitions"]] },
  { sql: "ALTER TABLE t ADD COLUMNS (n INT)" },
  { diff: "copy", from: "replica", to: "source", into: "shop", rows: [["t", "columns"]] },
  { suspend: "dr" },
  { status: "dr", rows: ["suspended"] },
  { resume: "dr" },
  { replicate: "dr" },
  { runs: "dr", count: 2 },
  { sql: "CREATE EXTERNAL TABLE e (s STRING) LOCATION '/data/two words'; INSERT INTO e VALUES ('jam')" },
  { ls: "/data", rows: ["two words"] },
  { cat: "/data/two words/000000_0", rows: ["jam"] },
  { sql: `CREATE EXTERNAL TABLE odd (s STRING) LOCATION "/odd/it's;a--b"; INSERT INTO odd VALUES ('fig')` },
  { cat: "/odd/it's;a--b/000000_0", rows: ["fig"] },
  { sql: "SET word=a\\;b; SET word", rows: ["word=a;b"] },
];

test.each(["", ";auth=noSasl", ";transportMode=http"])(
  "each step gives what it gives in the emulator%s",
  async (suffix) => {
    const live = await (await startStaging(undefined, suffix)).open();
    const emulated = new StepRunner(scenarioOf(STEPS));
    for (const step of STEPS) {
      const [actual, expected] = [await live.execute(step), emulated.execute(step)];
      expect(actual.failures, JSON.stringify(step)).toEqual([]);
      expect(actual.result, JSON.stringify(step)).toEqual(expected.result);
    }
    emulated.close();
  },
);

test("an error has Hive's code, state and message, and the next step still runs", async () => {
  const live = await (await startStaging()).open({ unguarded: true });
  const { error, failures } = await live.execute({ sql: "SELECT 1;\nSELECT * FROM nope" });
  expect(error).toEqual({
    kind: "hive",
    code: 10001,
    sqlState: "42S02",
    message: expect.stringMatching(/^FAILED: Sem/),
  });
  expect(failures).toMatchObject([{ kind: "error", statement: { line: 2 } }]);
  expect((await live.execute({ sql: "DROP TABEL t", error: true })).failures[0].message).toMatch(/no syntax error/);
  expect((await live.execute({ sql: "SELECT 1", rows: ["2"] })).failures).toMatchObject([{ kind: "expectation" }]);
  expect(live.versions.get("source")).toMatch(/^Apache Hive 3\.1/);
});

test("a result of several batches arrives whole", async () => {
  const live = await (await startStaging(undefined, ";auth=noSasl")).open();
  const { result } = await live.execute({ sql: "SELECT posexplode(split(space(2499), ' '))" });
  expect(result.rows.map(([position]) => Number(position))).toEqual([...Array(2500).keys()]);
});

test("metastore steps need the hook", async () => {
  const staging = await startStaging();
  const step = { metastore: "SELECT 1", on: "replica" };
  expect((await (await staging.open()).execute(step)).failures[0].message).toBe(
    'Only the emulator can do "metastore".',
  );
  const live = await staging.open({ metastore: async (cluster, sql) => textResult(["a", "b"], [[cluster, sql]]) });
  expect((await live.execute(step)).result.rows).toEqual([["replica", "SELECT 1"]]);
});

test("a policy replicates between Hive 4 servers that do not tell their file system", async () => {
  const version = { version: "hive-4.0" };
  const staging = await startStaging(undefined, "", { source: version, replica: version });
  const { run } = await staging.run([
    { sql: "CREATE DATABASE shop; CREATE TABLE shop.t (id INT); INSERT INTO shop.t VALUES (1)" },
    { policy: "dr", database: "shop" },
    { replicate: "dr" },
    { sql: "SELECT * FROM shop.t", on: "replica", rows: [1] },
    { diff: "shop", rows: [] },
  ]);
  expect(run.failures).toEqual([]);
});

test("a policy retries a failed load", async () => {
  const staging = await startStaging();
  await staging.control({ fault: { at: "server.reply", kind: "error" }, on: "replica" });
  const live = await staging.open({ unguarded: true });
  await live.execute({ sql: "CREATE DATABASE shop" });
  await live.execute({ policy: "dr", database: "shop", "retry-delay": "10ms" });
  expect((await live.execute({ replicate: "dr" })).failures).toEqual([]);
  expect((await live.execute({ runs: "dr" })).result.rows).toEqual([["1", "bootstrap", "succeeded", "2", null]]);
});

test("no `error` accepts a lost connection, and the next step opens another", async () => {
  const staging = await startStaging();
  const live = await staging.open();
  await staging.control({ fault: "server.reply" });
  const { failures } = await live.execute({ sql: "SELECT 1", error: true });
  expect(failures).toMatchObject([
    { kind: "connection", message: expect.stringMatching(/^Lost the connection to source/) },
  ]);
  expect((await live.execute({ sql: "SELECT 1", rows: ["1"] })).failures).toEqual([]);
});

test.each([
  ["the timeout", () => ({ timeoutMs: 1000 }), /took more than 1s/],
  ["an interruption", () => ({ signal: AbortSignal.timeout(1000) }), /interrupted/],
])("%s cancels a statement that waits", async (_, options, message) => {
  const staging = await startStaging([
    { sql: "CREATE TABLE t (id INT)" },
    { sql: "INSERT INTO t VALUES (1)", as: "etl", hold: "txn.commit" },
  ]);
  const live = await staging.open({ unguarded: true, ...options() });
  expect((await live.execute({ sql: "DROP TABLE t" })).failures[0].message).toMatch(message);
  await staging.control({ continue: "etl" });
  await staging.control({ advance: "5m" });
  expect(await staging.rows({ sql: "SELECT * FROM t" })).toEqual(["1"]);
});

test.each([
  "external/ahead-until-the-next-load",
  "policies/changing-patterns",
  "replication/bootstrap-then-incremental",
  "scope/metadata-only",
  "scope/table-patterns",
])("the bundled %s passes live", async (name) => {
  const text = readFileSync(new URL(`../../scenarios/${name}.yaml`, import.meta.url), "utf8");
  expect(await (await startStaging()).run(text)).toMatchObject({ run: { failures: [] }, notices: [] });
});
