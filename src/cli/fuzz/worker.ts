// The tasks of a worker thread of `hivesim fuzz`. This file is an entry of the bundle, as dist/fuzz-worker.js.
import { loadEngine } from "../../emulator/metastore/backend/connection.js";
import { generateRun } from "../../fuzz/generator/generate-run.js";
import { type FindingReport, reportOf } from "../../fuzz/shrinker/report.js";
import { shrink } from "../../fuzz/shrinker/shrink.js";
import type { RunSummary, RunTask } from "./tasks.js";

await loadEngine();

export function makeRun({ campaign, run }: RunTask): RunSummary {
  const { stepCount, coverage, finding, setup } = generateRun(campaign, run);
  return { stepCount, coverage, signature: finding && `${setup.options.breaks} ${finding.signature}` };
}

/** Makes the failing run again, since another worker may have found it. */
export function shrinkRun({ campaign, run, interrupted }: RunTask): FindingReport {
  const shrunk = shrink(generateRun(campaign, run), () => Atomics.load(interrupted, 0) === 1);
  return reportOf(shrunk, `Found by hivesim fuzz in run ${run} of seed ${campaign.seed}.`);
}
