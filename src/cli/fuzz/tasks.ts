// What passes between `hivesim fuzz` and its worker threads.
import type { Campaign } from "../../fuzz/generator/plan.js";
import type { FuzzCoverage } from "../../fuzz/results/coverage.js";
import type { FindingReport } from "../../fuzz/shrinker/report.js";

export interface RunTask {
  readonly campaign: Campaign;
  readonly run: number;
}

export interface RunSummary {
  readonly stepCount: number;
  readonly coverage: FuzzCoverage;
  /** The same for runs that found the same thing. Absent if the run found nothing. */
  readonly identity?: string;
}

/** What src/cli/workers/fuzz.ts exports. */
export type FuzzWorker = Record<"makeRun", (task: RunTask) => RunSummary> &
  Record<"shrinkRun", (task: RunTask) => FindingReport>;

/** Two findings are the same if their symptom and their cause are. */
export function identityOf({ signature, rule, quirks }: Pick<FindingReport, "signature" | "rule" | "quirks">): string {
  return JSON.stringify([signature, rule, quirks]);
}
