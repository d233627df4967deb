// What a scenario adds to the trace.
import type { Result } from "../../emulator/values/result.js";
import type { RowDifference, Violation } from "../../invariants/verdicts/violation.js";

declare module "../../sim/trace.js" {
  interface TraceEvents {
    /** A step begins. `argument` is the value of its action's key, and `as` its name in the background. */
    step: { action: string; argument: unknown; note?: string; ask?: string; as?: string };
    result: { result: Result };
    /** What `diff` found wrong with a table of the copy. */
    difference: { database: string; table: string; predicate: string; rows?: RowDifference };
    violation: { violation: Violation };
  }
}
