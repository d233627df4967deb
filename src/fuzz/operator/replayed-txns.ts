// Hive 4 times a replayed transaction out, and then loads nothing more into its replica. That is no finding if the
// transaction was old enough, and no load could have ended it.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { TXN_TO_WRITE_ID } from "../../emulator/metastore/schema/txn-tables.js";
import { allOpenTxns } from "../../emulator/metastore/txn/txns.js";
import type { Route } from "../../replicator/policy/settings.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { Harness } from "./harness.js";

/** Leaves room for shorter waits, of which the retries of a copy are the longest. */
const MARGIN_MS = 2 * 86_400_000;
const LEAST_JUMP_MS = 60_000;

/**
 * How far the clock may jump. The operator lets no write come near the timeout, since its replica would then have
 * aborted what the source commits. A transaction without a write id may expire. `mayOpenWrite` tells that a
 * new write may begin during the jump, and stay open.
 */
export function longestSafeJumpMs(cluster: Cluster, mayOpenWrite: boolean): number {
  const { capabilities, backend, conf, sim } = cluster;
  if (!capabilities.replayedTxnsExpire) return Number.POSITIVE_INFINITY;
  const writes = allOpenTxns(cluster).filter(({ id }) => backend.table(TXN_TO_WRITE_ID).has({ txnId: id }));
  const earliestMs = Math.min(...writes.map(({ startedMs }) => startedMs), ...(mayOpenWrite ? [sim.nowMs] : []));
  return Math.max(LEAST_JUMP_MS, earliestMs + conf.durationMs("metastore.repl.txn.timeout") - MARGIN_MS - sim.nowMs);
}

export class ReplayedTxns {
  /** One has expired in that way since the replica was last dropped. */
  hasExpired = false;

  /** By their ids on the replica's cluster. */
  private readonly opened = new Map<number, { readonly sourceTxnId: number; readonly atMs: number }>();
  private readonly endsOnSource = new Map<number, number>();

  constructor(
    private readonly harness: Harness,
    private readonly route: Route,
  ) {}

  /** The replica has every event from before `freshAtMs`. */
  onTrace(event: TraceEvent, freshAtMs = 0): void {
    if (event.type !== "txn") return;
    const { cluster, txnId, sourceTxnId, state, cause, atMs } = event;
    if (cluster === this.route.from && state !== "open") this.endsOnSource.set(txnId, atMs);
    if (cluster !== this.route.to) return;
    if (sourceTxnId !== undefined) this.opened.set(txnId, { sourceTxnId, atMs });
    const replayed = cause === "timeout" && this.opened.get(txnId);
    if (!replayed) return;
    const isOld = atMs - replayed.atMs >= this.harness.cluster(cluster).conf.durationMs("metastore.repl.txn.timeout");
    this.hasExpired ||= isOld && (this.endsOnSource.get(replayed.sourceTxnId) ?? atMs) >= freshAtMs;
  }
}
