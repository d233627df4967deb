// What passes between `hivesim fuzz` and its worker threads.
import type { Campaign } from "../../fuzz/generator/plan.js";
import type { FuzzCoverage } from "../../fuzz/results/coverage.js";
import type { FindingReport } from "../../fuzz/shrinker/report.js";

export interface RunTask {
  readonly campaign: Campaign;
  readonly run: number;
  /** Shared memory, because a busy worker reads no messages. Its one element is 1 once the user has interrupted. */
  readonly interrupted: Int32Array;
}

export interface RunSummary {
  readonly stepCount: number;
  readonly coverage: FuzzCoverage;
  /** The same for runs that found the same thing. Absent if the run found nothing. */
  readonly identity?: string;
}

/** Two findings are the same if their symptom and their cause are. */
export function identityOf({ signature, rule, quirks }: Pick<FindingReport, "signature" | "rule" | "quirks">): string {
  return JSON.stringify([signature, rule, quirks]);
}
