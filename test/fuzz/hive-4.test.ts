import { beforeAll, expect, test } from "vitest";
import { campaignOf } from "../../src/cli/fuzz/campaign.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { HARMFUL_QUIRKS } from "../../src/emulator/versions/quirks.js";
import { generateRun } from "../../src/fuzz/generator/generate-run.js";
import { replayRun } from "../../src/fuzz/operator/execute-run.js";
import { addCoverage, emptyCoverage } from "../../src/fuzz/results/coverage.js";

const FLAGS = { seed: 2, steps: 50, reporter: "pretty" } as const;

beforeAll(() => loadEngine());

test("Hive 4 without its quirks finds nothing, by policy, by hand and through failovers", { timeout: 120_000 }, () => {
  const campaign = campaignOf({ ...FLAGS, hive: "hive-4.0", quirks: false });
  const coverage = emptyCoverage();
  const byHand = new Set();
  for (let number = 1; number <= 8; number++) {
    const run = generateRun(campaign, number);
    expect(run.finding?.message, `run ${number}`).toBeUndefined();
    addCoverage(coverage, run.coverage);
    byHand.add(run.setup.options.manual === true);
  }
  expect(byHand.size).toBe(2);
  expect(coverage.actions).toHaveProperty("failover");
  expect(coverage.points).toHaveProperty(["load.acknowledge"]);
});

const INSERT = { type: "insert", table: "t1", rows: [{ id: 1, v: "tea", p: "a" }] } as const;
const RUN = { type: "replicate", link: "dr" } as const;

function replayMended(actions, options = {}) {
  const versions = { sourceVersion: "hive-4.0", replicaVersion: "hive-4.0" } as const;
  return replayRun({ ...versions, quirks: [], disabled: HARMFUL_QUIRKS, options }, actions);
}

test.each([
  [
    "a materialized view that dumps leave out",
    [{ type: "materialize", table: "m1", from: "t1", transactional: true }, RUN],
  ],
  ["a table that has left the patterns", [RUN, { type: "patterns", link: "dr", exclude: "t1" }, RUN]],
  [
    "a count that an aborted write has left",
    [RUN, { ...INSERT, dynamic: true, fault: { at: "txn.commit", kind: "error" } }, RUN, INSERT],
  ],
  [
    "a write without rows that commits too late",
    [RUN, { type: "delete", table: "t1", modulus: 2, as: "job", hold: { at: "txn.commit" } }, RUN],
  ],
] as const)("the way back copes with %s", (_, actions) => {
  const run = replayMended([
    { type: "create-table", table: "t1", storage: "full-acid", partitioned: true },
    INSERT,
    ...actions,
    { type: "failover", link: "dr" },
  ]);
  expect(run.finding).toBeUndefined();
  expect(run.coverage.actions.failover).toBe(1);
});

test("a quirk that only Hive 4 has is tried there, unless a version or a file is given", () => {
  const flags = { ...FLAGS, quirk: ["lost-deltas"] };
  expect(campaignOf(flags)).toMatchObject({ version: "hive-4.0", isMended: true });
  expect(campaignOf({ ...flags, hive: "hive-4.0" }).isMended).toBe(false);
  expect(campaignOf(flags, true).version).toBeUndefined();
  expect(campaignOf({ ...FLAGS, quirk: ["HIVE-19927"] }).version).toBeUndefined();
});

test("a dump that waits for a lock accounts for a refused rename", () => {
  const run = replayMended([
    { type: "create-table", table: "t1", storage: "full-acid" },
    { type: "create-table", table: "t2", storage: "full-acid" },
    { type: "add-constraint", table: "t2", constraint: "unique", as: "job", hold: { at: "txn.commit" } },
    { type: "patterns", link: "dr", exclude: "t1" },
    { ...RUN, as: "run" },
    { type: "rename-table", table: "t1", to: "t3" },
  ]);
  expect(run.finding).toBeUndefined();
  expect(JSON.stringify(run.script)).toContain("bootstrap dump in progress");
});

test("a jump of the clock that was held does not outlast a write that began meanwhile", () => {
  const run = replayMended([
    { type: "create-table", table: "t1", storage: "full-acid" },
    ...[INSERT, INSERT, RUN],
    { type: "compact", on: "source", table: "t1" },
    { type: "advance", durationMs: 12 * 86_400_000, as: "clock", hold: { at: "compact.write" } },
    { ...INSERT, as: "job", hold: { at: "txn.commit" } },
    RUN,
    { type: "continue", name: "clock" },
    { type: "continue", name: "job" },
  ]);
  expect(run.finding).toBeUndefined();
  expect(run.coverage.actions.continue).toBe(2);
});

test("a jump of the clock does not outlast a load that reaches its hold meanwhile", () => {
  const run = replayMended([
    { type: "create-table", table: "t1", storage: "full-acid", as: "job", hold: { at: "txn.commit" } },
    { ...RUN, as: "run", hold: { at: "load.copy-file" } },
    INSERT,
    { type: "advance", durationMs: 12 * 86_400_000 },
  ]);
  expect(run.finding).toBeUndefined();
  expect(run.coverage.actions.advance).toBe(1);
});

test.each([true, false])("the operator rebuilds after a load has used up its retries (by hand: %s)", (manual) => {
  const copy = { at: "load.external-copy" } as const;
  const run = replayMended(
    [
      { type: "create-table", table: "t1", storage: "external" },
      { type: "external-tables", link: "dr" },
      ...(manual ? [RUN] : []),
      { ...RUN, as: "run", hold: copy, fault: { ...copy, kind: "error" } },
      { type: "advance", durationMs: 2 * 86_400_000 },
      { type: "continue", name: "run" },
    ],
    { manual },
  );
  expect(run.finding).toBeUndefined();
  expect(run.coverage.errors).toHaveProperty("40010");
});

test("the operator rebuilds after a cut network has used up a load's retries", () => {
  const run = replayMended([
    { type: "create-table", table: "t1", storage: "external" },
    { type: "external-tables", link: "dr" },
    { ...RUN, as: "run", hold: { at: "load.external-copy" } },
    { type: "disconnect", between: ["source", "replica"] },
    { type: "continue", name: "run" },
  ]);
  expect(run.finding).toBeUndefined();
  expect(run.coverage.errors).toHaveProperty("40010");
});

test("a rename accounts for the failed rebuild of a materialized view that was reading the table", () => {
  const materialize = { type: "materialize", table: "m1", from: "t1" } as const;
  const run = replayMended([
    { type: "create-table", table: "t1", storage: "external" },
    materialize,
    { ...materialize, as: "job", hold: { at: "query.read" } },
    { type: "rename-table", table: "t1", to: "t2" },
    { type: "continue", name: "job" },
  ]);
  expect(run.finding).toBeUndefined();
  expect(JSON.stringify(run.script)).toContain("renamed meanwhile");
});
