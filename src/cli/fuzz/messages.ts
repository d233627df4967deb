// What passes between `hivesim fuzz` and its worker threads.
import type { Coverage } from "../../fuzz/coverage.js";
import type { Campaign } from "../../fuzz/generator/plan.js";
import type { Report } from "../../fuzz/report.js";

export interface WorkerSetup {
  readonly campaign: Campaign;
  /** Its one element is 1 once the user has interrupted. */
  readonly interrupted: Int32Array;
}

export interface Request {
  readonly type: "run" | "shrink";
  readonly run: number;
}

export interface Ran {
  readonly type: "ran";
  readonly run: number;
  readonly stepCount: number;
  readonly coverage: Coverage;
  /** The same for runs that found the same thing. Absent if it found nothing. */
  readonly signature?: string;
}

export type Reply = Ran | { readonly type: "shrunk"; readonly run: number; readonly report: Report };
