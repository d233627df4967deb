// The tasks of a worker thread of `hivesim fuzz`. It is bundled as dist/fuzz-worker.js.

import { generateRun } from "../../fuzz/generator/generate-run.js";
import type { Campaign } from "../../fuzz/generator/plan.js";
import type { FuzzCoverage } from "../../fuzz/results/coverage.js";
import { attribute } from "../../fuzz/shrinker/culprits.js";
import { investigate } from "../../fuzz/shrinker/investigate.js";
import type { FindingReport } from "../../fuzz/shrinker/report.js";
import { loadEngine } from "../../host/load-engine.js";
import { identityOf } from "../fuzz/tally.js";
import { type Interruptible, isInterrupted } from "./interruption.js";

interface RunTask {
  readonly campaign: Campaign;
  readonly run: number;
}

export interface RunSummary {
  readonly stepCount: number;
  readonly coverage: FuzzCoverage;
  /** The same for runs that found the same thing. Absent if the run found nothing. */
  readonly identity?: string;
}

await loadEngine();

export function makeRun({ campaign, run }: RunTask): RunSummary {
  const made = generateRun(campaign, run);
  const { stepCount, coverage, finding, setup } = made;
  const identity = finding && identityOf({ ...finding, rule: setup.options.breaks, quirks: attribute(made).culprits });
  return { stepCount, coverage, identity };
}

/** Makes the failing run again, since another worker may have found it. */
export function shrinkRun(task: RunTask & Interruptible): FindingReport {
  const { campaign, run } = task;
  const origin = `Found by hivesim fuzz in run ${run} of seed ${campaign.seed}.`;
  return investigate(generateRun(campaign, run), origin, () => isInterrupted(task));
}
