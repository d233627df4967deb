// What each report says of a run besides its failures.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { jsonReporter } from "../../src/cli/reporters/json.js";
import { junitReporter } from "../../src/cli/reporters/junit.js";
import { prettyReporter } from "../../src/cli/reporters/pretty.js";
import { runFile } from "../../src/cli/scenario-files/run-file.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { createClusters } from "../../src/index.js";
import { INVARIANTS } from "../../src/invariants/verdicts/invariant-names.js";

beforeAll(() => loadEngine());

/** `json` is the first scenario's. */
function reportsOf(...scenarios) {
  const folder = mkdtempSync(join(tmpdir(), "hivesim-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = scenarios.map((scenario, index) => {
    const path = join(folder, `${index}.json`);
    writeFileSync(path, JSON.stringify(Array.isArray(scenario) ? { steps: scenario } : scenario));
    return { ...runFile({ path }), file: `${index}.json` };
  });
  const print = (reporter) => [...files.map((file) => reporter.add(reporter.render(file))), reporter.end()].join("");
  const [json] = JSON.parse(print(jsonReporter())).scenarios;
  expect(json.failures).toEqual([]);
  return { json, pretty: stripVTControlCharacters(print(prettyReporter())), junit: print(junitReporter()) };
}

const CREATE = { sql: "CREATE DATABASE d; CREATE TABLE d.t (id INT)" };
const POLICY = { policy: "dr", database: "d", retries: 0 };
const REPLICATE = { replicate: "dr" };
const INSERT = { sql: "INSERT INTO d.t VALUES (1), (2)" };
const IN_STEP = [CREATE, POLICY, REPLICATE];
const both = (version) => ({ source: { version }, replica: { version } });

describe("checks", () => {
  test("a run that ends in step takes two lines, which sum up its checks", () => {
    const { json, pretty, junit } = reportsOf(IN_STEP);
    expect(json.checks.map(({ invariant }) => invariant)).toEqual(
      Object.keys(INVARIANTS).filter((name) => name !== "progress"),
    );
    const held = json.checks.reduce((sum, check) => sum + check.held, 0);
    expect(json.checks).toContainEqual(expect.objectContaining({ invariant: "converges", violated: 0 }));
    expect(json.ending).toEqual([]);
    expect(pretty).toMatch(new RegExp(`^✓ 0.json\n.* · ${held} checks held.*\n\n1 passed\n`));
    expect(pretty).not.toContain("nothing was compared");
    expect(junit).toContain(`\n${held} checks held`);
  });

  test("a run without a replica says that nothing was compared, whatever it read", () => {
    expect(reportsOf([CREATE]).pretty).toContain("nothing was compared");
    expect(reportsOf([CREATE, INSERT, { sql: "SELECT * FROM d.t" }]).pretty).toContain("nothing was compared");
  });

  test("the rows that an upgrade without its compaction changes are counted as skipped", () => {
    const sql = `CREATE TABLE t (id INT, v INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC
      TBLPROPERTIES ('transactional'='true'); INSERT INTO t VALUES (1, 1); DELETE FROM t WHERE id = 1`;
    const steps = [{ sql }, { upgrade: "source", to: "hdp-3.1", "compact-first": false }];
    const { json } = reportsOf({ clusters: both("hdp-2.6.5"), steps });
    expect(json.checks.find(({ invariant }) => invariant === "stable-reads").skipped).toEqual({
      "compaction-skipped": 1,
    });
  });

  test("an ignored violation is counted", () => {
    const { json, pretty } = reportsOf({ ignores: "all", steps: [...IN_STEP, { ...INSERT, on: "replica" }] });
    expect(json.checks.find(({ invariant }) => invariant === "committed-only").violated).toBeGreaterThan(0);
    expect(pretty).toMatch(/held, \d+ violated/);
  });
});

describe("the ending", () => {
  test("tells what a failover would lose, and what no policy covers", () => {
    const { json, pretty, junit } = reportsOf([...IN_STEP, INSERT, { sql: "CREATE EXTERNAL TABLE d.e (id INT)" }]);
    const line = "data in d on replica: t lacks 2 rows; e is missing (no policy covers it there).";
    const losses = [
      { name: "e", text: "is missing", covered: false },
      { name: "t", text: "lacks 2 rows", covered: true },
    ];
    expect(json.ending).toEqual([
      { kind: "failover-loss", message: expect.stringContaining(line), cluster: "replica", database: "d", losses },
    ]);
    for (const text of [pretty, junit]) expect(text).toContain(line);
  });

  test("names a database that nothing replicates, on a cluster that replicates another", () => {
    const other = { sql: "CREATE DATABASE hr; CREATE TABLE hr.staff (id INT); CREATE DATABASE empty" };
    const { json, pretty } = reportsOf([...IN_STEP, other, { ...other, on: "replica" }]);
    const losses = [{ name: "staff", text: "is missing", covered: false }];
    expect(json.ending).toMatchObject([{ kind: "not-replicated", cluster: "source", database: "hr", losses }]);
    expect(pretty).toContain("No policy covers hr on source, so a failover now would lose its tables: staff.");
    expect(reportsOf([CREATE, other]).json.ending).toEqual([]);
  });

  test("long lists are cut for a person, and whole in JSON", () => {
    const tables = { repeat: 10, steps: [{ sql: "CREATE TABLE d.n${i} (id INT)" }] };
    const policies = Array.from({ length: 7 }, (_, index) => ({ ...POLICY, policy: `p${index}`, into: `d${index}` }));
    const { json, pretty } = reportsOf([...IN_STEP, tables, ...policies]);
    expect(json.ending.map(({ losses }) => losses?.length)).toEqual([...policies.map(() => undefined), 10]);
    expect(pretty).toContain("is missing, and 7 more.");
    expect(pretty.match(/has never loaded anything/g)).toHaveLength(5);
    expect(pretty).toContain("And 2 more like these");
  });

  test.each([
    [
      "needs-admin",
      [...IN_STEP, INSERT, { advance: "3d" }, { ...REPLICATE, error: 20016 }],
      "needs an admin. It stopped with error 20016: Notification",
    ],
    [
      "last-run-failed",
      [...IN_STEP, { stop: "replica" }, { ...REPLICATE, error: true }],
      "failed: Could not connect to replica",
    ],
    [
      "last-run-failed",
      [...IN_STEP, { ...REPLICATE, as: "run", hold: "txn.commit" }, { kill: "run" }],
      "failed: It was killed.",
    ],
    ["never-loaded", [CREATE, POLICY], "never loaded anything, so a failover now would lose all of d."],
    [
      "failover-loss",
      [...IN_STEP, { sql: "DROP DATABASE d CASCADE", on: "replica" }],
      "has lost its replica d on replica",
    ],
  ])("names a policy: %s", (kind, steps, text) => {
    const { json, pretty } = reportsOf(steps);
    expect(json.ending[0]).toMatchObject({ kind, policy: "dr", cluster: "replica", database: "d" });
    expect(json.ending[0].error?.code).toBe(kind === "needs-admin" ? 20016 : undefined);
    expect(pretty).toContain(text);
  });

  test("is silent about a policy that has recovered, or whose replica was promoted", () => {
    const outage = [...IN_STEP, { stop: "replica" }, { ...REPLICATE, error: true }, { start: "replica" }];
    expect(reportsOf([...outage, REPLICATE]).json.ending).toEqual([]);
    expect(reportsOf([...outage, { promote: "d", on: "replica" }]).json.ending).toEqual([]);
  });

  test("names what a promotion left behind, and not what the new source has done since", () => {
    const promoted = [...IN_STEP, { promote: "d", on: "replica" }, { sql: "DROP TABLE d.t", on: "replica" }];
    expect(reportsOf(promoted).json.ending).toEqual([]);
    const { json, pretty } = reportsOf([...promoted, { sql: "INSERT INTO d.t VALUES (7)" }]);
    expect(json.ending).toMatchObject([{ kind: "failover-left-behind", cluster: "replica", losses: [{ name: "t" }] }]);
    expect(pretty).toContain("The failover left data behind on source, which d on replica never got: t lacks 1 row.");
  });

  test("still names the rows that were left behind once the old source has been dropped", () => {
    const promoted = [...IN_STEP, { promote: "d", on: "replica" }];
    const drop = "ALTER DATABASE d SET DBPROPERTIES ('repl.source.for'=''); DROP DATABASE d CASCADE";
    expect(reportsOf([...promoted, { sql: drop }]).json.ending).toEqual([]);
    for (const drops of [drop, "DROP TABLE d.t", `DROP TABLE d.t; ${drop}`]) {
      const { json } = reportsOf([...promoted, { sql: `INSERT INTO d.t VALUES (7); ${drops}` }]);
      expect(json.ending).toMatchObject([
        { kind: "failover-discarded", cluster: "source", rows: { missing: [["7"]] } },
      ]);
    }
  });

  test("names a table that failed the upgrade, and its text stays text", () => {
    const folder = "/apps/hive/warehouse/b";
    const { json, pretty, junit } = reportsOf({
      clusters: { source: { version: "hdp-2.6.5" } },
      steps: [
        { sql: "CREATE TABLE b (id INT) CLUSTERED BY (id) INTO 4 BUCKETS STORED AS ORC; INSERT INTO b VALUES (0)" },
        { sql: `dfs -mv ${folder}/000000_0 ${folder}/<part>\u202e` },
        { upgrade: "source", to: "hdp-3.1.5" },
      ],
    });
    expect(json.ending).toMatchObject([{ kind: "upgrade-failed", cluster: "source", database: "default", table: "b" }]);
    expect(pretty).toMatch(/default.b on source failed the upgrade: .*<part>\\u202e/);
    expect(junit).toContain("&lt;part&gt;\\u202e");
  });
});

describe("quirks", () => {
  const steps = [CREATE, { sql: "CREATE TABLE d.job_functions (id INT)" }, { ...POLICY, retries: 2 }];

  test("one that acted is named once, with its count and what it did", () => {
    const { json, pretty } = reportsOf({
      clusters: both("hdp-3.1.5"),
      steps: [...steps, { ...REPLICATE, error: true }],
    });
    const effect = expect.stringContaining("d.job_functions");
    expect(json.quirks).toEqual([{ quirk: "HIVE-22890", cluster: "replica", acted: true, count: 3, effect }]);
    expect(pretty.match(/.*HIVE-22890.*/g)).toEqual([expect.stringMatching(/on replica 3 times.*d.job_functions/)]);
    expect(pretty).not.toContain("--hive");
  });

  test("one line names those that would have acted on the shipped build, for all files", () => {
    const { json, pretty, junit } = reportsOf([...steps, REPLICATE], IN_STEP);
    expect(json.quirks).toContainEqual(expect.objectContaining({ quirk: "HIVE-22890", acted: false }));
    expect(pretty.match(/.*--hive hdp-3.1.5.*/g)).toEqual([
      expect.stringContaining(": HIVE-22890 (in 0.json), HIVE-24909 (in 2 files). Try"),
    ]);
    expect(junit).toContain("shipped build: HIVE-22890, HIVE-24909. Try --hive hdp-3.1.5");
  });

  test("one that a file has switched off on the shipped build is not named", () => {
    const clusters = { source: { version: "hdp-3.1.5", quirks: { "HIVE-24909": false } }, replica: null };
    expect(reportsOf({ clusters, steps: IN_STEP }).json.quirks).toEqual([]);
  });
});

test("a SET that has no effect gets the notice that conf gets, once", () => {
  const { json, pretty } = reportsOf({
    clusters: { source: { conf: { "tez.queue.name": "etl" } } },
    steps: [
      { sql: "SET tez.queue.name=etl; SET mapreduce.job.name=a; SET mapreduce.job.name=b; SET hive.txn.timeout" },
    ],
  });
  const notices = ["tez.queue.name", "mapreduce.job.name"].map((key) => `The setting ${key} has no effect here.`);
  expect(json.notices).toEqual(notices);
  expect(pretty).toContain(notices.join("\n  "));
});

test("the library gives the same summary, at any moment", async () => {
  const hive = await createClusters();
  onTestFinished(() => hive.close());
  expect(hive.summary().text).toBe("nothing was compared");
  const steps = [...IN_STEP, INSERT];
  for (const step of steps) hive.step(step);
  const { checks, text } = hive.summary();
  expect(checks).toEqual(reportsOf(steps).json.checks);
  expect(text).toContain("t lacks 2 rows");
  hive.step(REPLICATE);
  expect(hive.summary().text).not.toContain("failover");
});
