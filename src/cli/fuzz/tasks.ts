// What passes between `hivesim fuzz` and its worker threads.
import type { Campaign } from "../../fuzz/generator/plan.js";
import type { FuzzCoverage } from "../../fuzz/results/coverage.js";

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
  readonly signature?: string;
}
