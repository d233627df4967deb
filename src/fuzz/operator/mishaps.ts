// The bad luck of a run so far, by which the failure of any step may be accounted for.
import type { StepError } from "../../scenario/format/outcome.js";
import type { TraceEvent } from "../../sim/trace.js";

/** An expected failure, as a step's `error` gives it. */
export type Reason = string | number;

const OUTAGE = /the network is cut|the cluster is stopped|was stopped/;
const ABORTED =
  /already aborted|No record of transaction|Aborted transaction|not all input txns in open state|This should never happen for txnIds/;

/** The words of the error that match, as its reason. */
export function quoted({ message }: StepError, pattern: RegExp): Reason | undefined {
  return pattern.exec(message)?.[0];
}

export class Mishaps {
  /** Counts trace events. */
  clock = 0;
  /** Clusters that are stopped, and pairs that are cut off from each other, as the steps that repair them. */
  readonly repairs = new Map<string, Record<string, unknown>>();
  /** The processes that have opened a transaction. */
  readonly txnOwners = new Set<number | undefined>();

  private faultedAt = -1;
  private repairedAt = -1;
  private abortedAt = -1;
  private waitedAt = -1;

  hear(event: TraceEvent): void {
    const { type } = event;
    this.clock++;
    if (type === "fault") this.faultedAt = this.clock;
    else if (type === "txn" && event.state === "open") this.txnOwners.add(event.process);
    else if (type === "waiting") this.waitedAt = this.clock;
    else if (type === "step" && (event.action === "start" || event.action === "reconnect")) {
      this.repairedAt = this.clock;
    } else if (type === "txn" && (event.cause === "operator" || event.cause === "bootstrap")) {
      this.abortedAt = this.clock;
    }
  }

  hasFaulted(since: number): boolean {
    return this.faultedAt > since;
  }

  explain(error: StepError, since: number): Reason | undefined {
    const hadOutage = this.repairs.size > 0 || this.repairedAt > since;
    // Nothing may abort a transaction that replication opened.
    const wasAborted = this.abortedAt > since && !error.message.includes("ReplTxnTask");
    return (
      (this.hasFaulted(since) ? quoted(error, /Injected error|crashed/) : undefined) ??
      (hadOutage ? quoted(error, OUTAGE) : undefined) ??
      (wasAborted ? quoted(error, ABORTED) : undefined) ??
      (this.waitedAt > since ? quoted(error, /timed out: it waited for a lock/) : undefined)
    );
  }
}
