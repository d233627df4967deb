import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bundleIfStale } from "../../scripts/bundle.js";
import { createClusters, fuzz, run, StepFailure, scenarioTests, sweep } from "../../src/index.js";

async function open(setup?) {
  const hive = await createClusters(setup);
  onTestFinished(() => hive.close());
  return hive;
}

function scenarioFile(text) {
  const path = join(mkdtempSync(join(tmpdir(), "hivesim-")), "scenario.yaml");
  writeFileSync(path, text);
  return path;
}

test("a failure carries Hive's code, and the clusters go on", async () => {
  const hive = await open();
  expect(() => hive.sql("SELECT * FROM nothing")).toThrow(
    expect.objectContaining({ name: "StepFailure", code: 10001 }),
  );
  expect(hive.sql("SELECT '${kept}' AS text, NULL AS nothing")).toEqual([{ text: "${kept}", nothing: null }]);
});

test("rows leave out Hive's header, and keep two columns of one name apart", async () => {
  const hive = await open();
  expect(hive.sql("SHOW TRANSACTIONS")).toEqual([]);
  hive.sql("CREATE TABLE t (id INT); INSERT INTO t VALUES (1)");
  expect(hive.sql("SELECT * FROM t")).toEqual([{ id: "1" }]);
  expect(hive.sql("SELECT * FROM t a JOIN t b ON a.id = b.id")).toEqual([{ "a.id": "1", "b.id": "1" }]);
});

test("a bad setup or step is refused with a suggestion", async () => {
  await expect(createClusters({ clusters: { a: { version: "hdp-3.2" } } })).rejects.toThrow("Did you mean");
  const hive = await open();
  expect(() => hive.step({ advanse: "1h" })).toThrow('"advance"');
  hive.close();
  expect(() => hive.sql("SELECT 1")).toThrow(StepFailure);
});

test("a violation throws unless it is ignored, and is listed either way", async () => {
  const harm = (hive) => {
    hive.sql("CREATE DATABASE d; CREATE TABLE d.t (id INT); INSERT INTO d.t VALUES (1)");
    hive.step({ policy: "dr", database: "d" });
    hive.step({ replicate: "dr" });
    hive.sql("INSERT INTO d.t VALUES (2)", { on: "replica" });
  };
  const [strict, lenient] = [await open(), await open({ ignores: "all" })];
  expect(() => harm(strict)).toThrow("committed-only");
  harm(lenient);
  expect(lenient.violations).toContainEqual(expect.objectContaining({ invariant: "committed-only", table: "d.t" }));
});

test("finish throws a violation that a retry loop swallowed, unless it was allowed", async () => {
  const harm = (hive, modifiers?) => {
    hive.sql("CREATE DATABASE d; CREATE TABLE d.t (id INT)");
    hive.step({ policy: "dr", database: "d" });
    hive.step({ replicate: "dr" });
    try {
      hive.sql("INSERT INTO d.t VALUES (2)", { on: "replica", ...modifiers });
    } catch {
      hive.sql("DROP DATABASE d CASCADE", { on: "replica" });
    }
    return hive;
  };
  const swallowed = harm(await open());
  expect(swallowed.finish).toThrow("committed-only is violated in d.t");
  harm(await open({ ignores: "all" })).finish();
  harm(await open(), { breaks: [...new Set(swallowed.violations.map(({ invariant }) => invariant))] }).finish();
});

test("a replicate that runs nothing fails with the reason, unless the step expects that", async () => {
  const hive = await open();
  const expectSkip = (reason) => {
    expect(() => hive.step({ replicate: "dr" })).toThrow(`The run was skipped. ${reason}`);
    hive.step({ replicate: "dr", error: "skipped" });
  };
  hive.sql("CREATE DATABASE d; CREATE TABLE d.t (id INT)");
  hive.step({ policy: "dr", database: "d" });
  hive.step({ replicate: "dr", as: "first", hold: "load.table" });
  expectSkip("Run 1 of policy dr is still under way.");
  hive.step({ continue: "first" });
  expect(() => hive.step({ replicate: "dr", error: "skipped" })).toThrow("but the step succeeded");
  hive.step({ suspend: "dr" });
  expectSkip("Policy dr is suspended.");
  hive.step({ resume: "dr" });
  hive.sql("ALTER DATABASE d SET DBPROPERTIES ('repl.source.for'='')");
  hive.step({ replicate: "dr", error: 20020 });
  expectSkip("Policy dr needs an admin");
});

test("finish tells of a fault that never fired", async () => {
  const hive = await open();
  hive.step({ fault: "load.stamp" });
  expect(() => hive.finish()).toThrow("never reached");
});

test("run, sweep and scenarioTests report what the commands would", async () => {
  const path = scenarioFile("vars: { n: 1 }\nsteps:\n  - sql: SELECT ${n}\n    rows: [2]\n");
  expect(await run(path, { vars: { n: 2 } })).toMatchObject({ passed: true });
  expect(await run(path)).toEqual({ passed: false, text: expect.stringContaining("scenario.yaml:4") });
  expect(await run(`${path}.missing`)).toMatchObject({ passed: false });
  const swept = await sweep("scenarios/faults/retried-ctas.yaml", { sample: 4 });
  expect(swept).toEqual({ passed: true, text: expect.stringContaining("4 cases") });
  await expect(sweep(path, { sample: 0 })).rejects.toThrow("sample must be a whole number");

  const bodies = [];
  scenarioTests((_, body) => bodies.push(body), path);
  await expect(bodies[0]()).rejects.toThrow("scenario.yaml:4");
});

test("a violation inside a repeat is among the violations", async () => {
  const hive = await open({ ignores: "all" });
  hive.sql("CREATE DATABASE d; CREATE TABLE d.t (id INT)");
  hive.step({ policy: "dr", database: "d" });
  hive.step({ replicate: "dr" });
  hive.step({
    repeat: 1,
    steps: [
      { sql: "INSERT INTO d.t VALUES (1)", on: "replica" },
      { sql: "DELETE FROM d.t", on: "replica" },
    ],
  });
  expect(hive.violations.map(({ invariant }) => invariant)).toContain("committed-only");
});

test("no column is lost to another of the same name", async () => {
  const hive = await open();
  expect(hive.sql("SELECT 1 AS a, 2 AS a, 3 AS a_2")).toEqual([{ a: "1", a_3: "2", a_2: "3" }]);
});

test("fuzz passes on Hive as documented, and gives the scenario of a finding", async () => {
  await bundleIfStale();
  expect(await fuzz({ seed: 1, runs: 2, workers: 1, hive: "hive-4.0", noQuirks: true })).toEqual({
    passed: true,
    text: expect.stringMatching(/2 runs/),
  });
  const found = await fuzz({ seed: 1, runs: 50, steps: 15, workers: 1, quirks: ["HIVE-16990"] });
  expect(found).toEqual({ passed: false, text: expect.stringContaining("steps:") });
  await expect(fuzz({ quirks: ["HIVE-1681"] })).rejects.toThrow("HIVE-16813");
  await expect(fuzz({ workers: 0 })).rejects.toThrow(TypeError);
});

test("steps that are nested too deep are refused", async () => {
  const hive = await open();
  let step = { note: "innermost" };
  for (let depth = 0; depth < 5000; depth++) step = { repeat: 1, steps: [step] };
  expect(() => hive.step(step)).toThrow("nested more than");
});
