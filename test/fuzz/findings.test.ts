import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { clustersOf } from "../../src/fuzz/cases/setup.js";
import { generateRun } from "../../src/fuzz/generator/generate-run.js";
import { disabledIn } from "../../src/fuzz/generator/plan.js";
import { replayRun } from "../../src/fuzz/operator/execute-run.js";
import { investigate } from "../../src/fuzz/shrinker/investigate.js";
import { reportOf } from "../../src/fuzz/shrinker/report.js";
import { shrink } from "../../src/fuzz/shrinker/shrink.js";
import { InvariantChecker } from "../../src/invariants/checks/checker.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../src/scenario/run/scenario-runner.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";
import { writeScenario } from "../../src/scenario/write/write-scenario.js";
import recorded from "./needs-event-ids.json" with { type: "json" };

beforeAll(() => loadEngine());
afterEach(() => vi.restoreAllMocks());

const CAMPAIGN = { seed: 7, steps: 50, quirks: [], breaksRules: false };
const setupWith = (quirks = []) => ({ sourceVersion: "hdp-3.1", replicaVersion: "hdp-3.1", quirks, options: {} });
const FILL = [
  { type: "create-table", table: "t1", storage: "full-acid" },
  { type: "insert", table: "t1", rows: [{ id: 1, v: "tea", p: "a" }] },
];

const failuresOf = (text) => runScenario(readScenario(text).scenario).failures;

/** Makes the engine do something else than the step says. */
function sabotage(from, to) {
  const { execute } = StepRunner.prototype;
  vi.spyOn(StepRunner.prototype, "execute").mockImplementation(function (step) {
    return execute.call(this, step.sql ? { ...step, sql: step.sql.replace(from, to) } : step);
  });
}

test("a run's script passes as a file, with its errors, rows, holds and faults", () => {
  for (let number = 1; number <= 15; number++) {
    const { setup, script, finding } = generateRun(CAMPAIGN, number);
    expect(finding).toBeUndefined();
    expect(failuresOf(writeScenario({ clusters: clustersOf(setup), steps: script })), `run ${number}`).toEqual([]);
  }
});

test("a failure that depends on event ids is shrunk to a few steps", () => {
  // The run is recorded, because each new move changes what a seed generates.
  const run = replayRun(recorded.setup, recorded.actions);
  // Dropping actions gains nothing here, and would only use up the usual budget.
  const { stepCount, replays } = reportOf(shrink(run, undefined, 500), "");
  expect([stepCount, replays]).toEqual([5, true]);
});

test("a run's actions give the same script again", () => {
  const { setup, actions, script } = generateRun(CAMPAIGN, 1);
  expect(replayRun(setup, actions).script).toEqual(script);
});

test.each(["HIVE-21598", "HIVE-16990", "HIVE-19340"])("%s is found and shrunk to a file that needs it", (quirk) => {
  let run: ReturnType<typeof generateRun> | undefined;
  for (let number = 1; number <= 200 && !run?.finding; number++) {
    run = generateRun({ ...CAMPAIGN, quirks: [quirk] }, number);
  }
  const { replays, stepCount, scenario, message } = reportOf(shrink(run), "");
  expect(replays).toBe(true);
  expect(stepCount).toBeLessThanOrEqual(15);
  expect(failuresOf(scenario).map((failure) => failure.message)).toContain(message);
  const withoutQuirk = failuresOf(scenario.replaceAll(`${quirk}: true`, `${quirk}: false`));
  expect(withoutQuirk.map((failure) => failure.message)).not.toContain(message);
});

test("on a shipped build, a finding names the one quirk that it needs", () => {
  const setup = { ...setupWith(), sourceVersion: "hdp-3.1.5", replicaVersion: "hdp-3.1.5" };
  const run = replayRun(setup, [
    ...FILL,
    { type: "replicate", link: "dr" },
    { type: "replicate", link: "dr" },
    { type: "stream", name: "feed1", table: "t1", rows: FILL[1].rows, end: "commit" },
    { type: "select", table: "t1", counts: true },
  ]);
  expect(run.actedQuirks).toContain("HIVE-24909");
  const { quirks, replays, scenario } = investigate(run, "");
  expect([quirks, replays]).toEqual([["stream-leaves-statistics-accurate"], true]);
  expect(scenario).toContain("The quirk stream-leaves-statistics-accurate causes this.");
  expect(scenario).not.toContain("quirks:");
});

test("a finding that stays with every quirk off says so", () => {
  sabotage("'tea'", "'jam'");
  const { quirks, scenario } = investigate(replayRun(setupWith(["HIVE-21598"]), FILL), "");
  expect(quirks).toEqual([]);
  expect(scenario).toContain("No quirk explains this");
});

test("harmful quirks are off, unless the campaign names them or their build", () => {
  const disabled = (more) => generateRun({ ...CAMPAIGN, steps: 1, ...more }, 1).setup.disabled;
  expect(disabled({})).toContain("moved-table-stays");
  expect(disabled({})).not.toContain("events-planned-in-rounds");
  expect(disabled({ quirks: ["moved-table-stays"] })).not.toContain("moved-table-stays");
  expect(disabled({ version: "hdp-2.6.5" })).toEqual([]);
});

test("the model notices a wrong answer of the source", () => {
  sabotage("'tea'", "'jam'");
  const report = reportOf(replayRun(setupWith(), FILL), "");
  expect(report).toMatchObject({ kind: "model", replays: true });
  expect(report.scenario).toContain("[1, tea]");
});

test("a failure that nothing accounts for is a finding", () => {
  sabotage("INTO shop.t1", "INTO shop.t9");
  expect(reportOf(replayRun(setupWith(), FILL), "")).toMatchObject({ kind: "error", replays: true });
});

test("a replica that never catches up fails progress, also when no other invariant looks", () => {
  vi.spyOn(InvariantChecker.prototype, "afterStep").mockReturnValue([]);
  const copy = { type: "create-as-select", table: "t2", from: "t1", storage: "full-acid" };
  const report = reportOf(replayRun(setupWith(["HIVE-21598"]), [...FILL, { type: "replicate", link: "dr" }, copy]), "");
  expect(report).toMatchObject({ kind: "progress", replays: true });
  expect(failuresOf(report.scenario)[0].rows.unexpected).toEqual([["t2", "rows"]]);
});

test("a chain whose events have expired is rebuilt once its follower's run has ended", () => {
  const setup = { ...setupWith(), options: { third: "chain", scheduled: true } };
  const [hold, lapse] = [{ at: "txn.commit" }, { type: "advance", durationMs: 18 * 3_600_000 }];
  const { finding, script } = replayRun(setup, [
    { type: "replicate", link: "dr" },
    FILL[0],
    { type: "replicate", link: "dr", as: "job1", fault: { at: "load.stamp" } },
    { type: "rename-table", table: "t1", to: "t2", as: "job2", hold, fault: { ...hold, kind: "error" } },
    { type: "rebuild", link: "dr" },
    { type: "replicate", link: "dr2", as: "job3" },
    lapse,
    lapse,
    { type: "replicate", link: "dr" },
  ]);
  expect(finding).toBeUndefined();
  expect(script).toContainEqual({ sql: "DROP DATABASE IF EXISTS shop CASCADE", on: "third" });
});

test("the model notices a wrong count", () => {
  sabotage("count(*)", "count(*) + 1");
  const { finding } = replayRun(setupWith(), [...FILL, { type: "select", table: "t1", counts: true }]);
  expect(finding.message).toContain("should return 1, and it returned 2");
});

test("a wait for a hold that is never reached stays in the script, and the replica recovers", () => {
  const setup = { ...setupWith(), options: { retentionMs: 1_800_000 } };
  const { finding, script } = replayRun(setup, [
    { ...FILL[0], as: "job1", hold: { at: "txn.commit" } },
    { type: "replicate", link: "spare", as: "job2", hold: { at: "dump.database" } },
    { type: "replicate", link: "dr", as: "job3", hold: { at: "load.copy-file" } },
    { type: "continue", name: "job3" },
    { type: "replicate", link: "dr" },
    { type: "replicate", link: "dr" },
  ]);
  expect(finding).toBeUndefined();
  expect(failuresOf(writeScenario({ clusters: clustersOf(setup), steps: script }))).toEqual([]);
});

test("partitions are exchanged only between tables of one format", () => {
  const exchanges = (text) => {
    const plain = { type: "create-table", storage: "managed", partitioned: true };
    const { script } = replayRun({ ...setupWith(), sourceVersion: "hdp-2.6.5", replicaVersion: "hdp-2.6.5" }, [
      { ...plain, table: "t1" },
      { ...plain, table: "t2", text },
      FILL[1],
      { type: "exchange-partition", table: "t2", from: "t1", p: "a" },
    ]);
    return script.some(({ sql }) => sql?.includes("EXCHANGE"));
  };
  expect([exchanges(false), exchanges(true)]).toEqual([true, false]);
});

test("a partition is not dropped if that would purge the directory of another", () => {
  const drops = (storage) => {
    const { script } = replayRun(setupWith(), [
      { type: "create-table", table: "t1", storage, partitioned: true },
      FILL[1],
      { type: "rename-partition", table: "t1", p: "a", to: "b" },
      { type: "add-partition", table: "t1", p: "a" },
      { type: "drop-partition", table: "t1", p: "a" },
    ]);
    return script.some(({ sql }) => sql?.includes("DROP PARTITION"));
  };
  expect(["full-acid", "external", "purged-external"].map(drops)).toEqual([true, true, false]);
});

test("a chain of shipped builds without their quirks can be bootstrapped", () => {
  const disabled = disabledIn({ ...CAMPAIGN, version: "hdp-3.1.5", isMended: true });
  const versions = { sourceVersion: "hdp-3.1.5", replicaVersion: "hdp-3.1.5" };
  const run = replayRun({ ...setupWith(), ...versions, disabled, options: { third: "chain" } }, [
    { type: "replicate", link: "dr" },
    { type: "replicate", link: "dr" },
  ]);
  expect(run.finding).toBeUndefined();
  expect(run.script).toContainEqual({ replicate: "dr2" });
});
