import type { Loss } from "../../invariants/compare/exposure.js";
import type { RowDifference } from "../../invariants/verdicts/violation.js";

/** One way in which a run did not end in step. */
export interface EndingEntry {
  readonly kind:
    | "needs-admin"
    | "last-run-failed"
    | "never-loaded"
    | "failover-loss"
    | "failover-left-behind"
    | "failover-discarded"
    | "not-replicated"
    | "upgrade-failed";
  /** One line for a person, with `error` and `losses` in short. */
  readonly message: string;
  /** The cluster of the replica, if a replica exists or a policy names one. */
  readonly cluster: string;
  readonly database: string;
  readonly table?: string;
  readonly policy?: string;
  readonly error?: { readonly code?: number; readonly message: string };
  readonly losses?: readonly Loss[];
  /** `missing` are the rows that a failover discarded. `unexpected` had been deleted, and are back. */
  readonly rows?: RowDifference;
}
