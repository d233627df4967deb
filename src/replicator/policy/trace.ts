// What policies add to the trace.

export type RunKind = "bootstrap" | "incremental";

export type RunState = "succeeded" | "failed" | "skipped";

declare module "../../sim/trace.js" {
  interface TraceEvents {
    "run-started": { policy: string; run: number };
    /** `retryInMs` is absent after the last attempt. */
    "attempt-failed": { policy: string; run: number; attempt: number; message: string; retryInMs?: number };
    /** `needsAdmin` if the policy stops until it is resumed. */
    "run-ended": { policy: string; run: number; kind: RunKind; state: RunState; needsAdmin: boolean };
  }
}
