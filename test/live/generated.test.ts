// Generated live runs against `serve`. For a longer campaign: HIVESIM_LIVE_RUNS=2000 HIVESIM_LIVE_SEED=7.
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseEndpoints } from "../../src/live/address.js";
import { DatabaseUsage } from "../../src/live/guard/database-usage.js";
import { Directories } from "../../src/live/guard/directories.js";
import { Guard } from "../../src/live/guard/guard.js";
import { ReplicationGuard } from "../../src/live/guard/replication.js";
import { LiveRunner } from "../../src/live/live-runner.js";
import { BYSTANDERS, harmSince, pictureOf } from "./bystanders.js";
import { liveSteps } from "./generator.js";
import { endpointsOf, serve } from "./harness.js";

const RUNS = Number(process.env.HIVESIM_LIVE_RUNS ?? 15);
const SEED = Number(process.env.HIVESIM_LIVE_SEED ?? 1);

/** Runs every step, whatever became of the one before, and then the clean-up. Gives the harm to bystanders. */
async function harmOf(steps, counts = { sent: 0, failed: 0, refused: 0, loads: 0 }) {
  const { served, server, scenario, stop } = await serve(BYSTANDERS);
  try {
    const before = pictureOf(served.clusters);
    let sql = "";
    const onTrace = (event) => {
      if (event.type !== "statement" && event.type !== "statement-failed") return;
      const isSent = event.type === "statement";
      if (isSent) sql = event.sql;
      counts[isSent ? "sent" : "failed"]++;
      if (sql.startsWith("REPL LOAD")) counts.loads += isSent ? 1 : -1;
    };
    const addresses = parseEndpoints(endpointsOf(server, ";auth=noSasl"), {});
    const runner = await LiveRunner.open(scenario, addresses, { onTrace, timeoutMs: 2000 });
    const harm = [];
    for (const step of steps) {
      const { failures } = await runner.execute(step);
      if (failures.some(({ kind }) => kind === "refused")) counts.refused++;
      // A later step, or the clean-up, could take an added file away again.
      harm.push(...harmSince(before, served.clusters));
    }
    await runner.close();
    return [...new Set([...harm, ...harmSince(before, served.clusters)])];
  } finally {
    stop();
  }
}

test("generated runs leave other people's files and tables as they were", {
  timeout: 60_000 + RUNS * 2000,
}, async () => {
  const counts = { sent: 0, failed: 0, refused: 0, loads: 0 };
  const property = fc.asyncProperty(liveSteps, async (steps) => {
    expect(await harmOf(steps, counts)).toEqual([]);
  });
  await fc.assert(property, { numRuns: RUNS, seed: SEED });
  if (process.env.HIVESIM_LIVE_RUNS) console.log(counts);
  // A guard that refused everything would do no harm either.
  expect(counts.sent - counts.failed).toBeGreaterThan(counts.refused);
  expect(counts.refused).toBeGreaterThan(RUNS);
  expect(counts.loads).toBeGreaterThan(RUNS / 2);
});

// Each search starts at the first run that is known to find the harm, which only saves time.
test.each([
  ["whose database it is", Guard, "assertOwnOrMissing", 0],
  ["whose directory it is", Directories, "claim", 17],
  ["where others' tables are", Directories, "assertUnoccupied", 2],
  ["which tables are borrowers", DatabaseUsage, "assertNoBorrower", 5],
  ["how old a dump's events are", DatabaseUsage, "assertOwnEvents", 45],
  ["where a dump is written", ReplicationGuard, "checkRoot", 2],
])("the generator finds harm if the guard does not ask %s", async (_, owner, rule, start) => {
  const spy = vi.spyOn(owner.prototype, rule).mockImplementation(() => undefined);
  onTestFinished(() => spy.mockRestore());
  const property = fc.asyncProperty(liveSteps, async (steps) => (await harmOf(steps)).length === 0);
  const { failed, errorInstance } = await fc.check(property, {
    numRuns: 200,
    seed: 1,
    path: String(start),
    endOnFailure: true,
  });
  expect(failed).toBe(true);
  expect(errorInstance.message).toMatch(/returning false/);
});
