// Hive's AcidHouseKeeperService and AcidWriteSetService. In Hive 4 the first does the work of both.

import type { Metastore } from "../metastore/operations/metastore.js";
import { trimWriteSet } from "../metastore/txn/components.js";
import type { Holder } from "../metastore/txn/heartbeats.js";
import { missingReplicaOf } from "../metastore/txn/incompatible.js";
import { releaseLocks } from "../metastore/txn/locks.js";
import { periodMsOf, replayedTimeoutAfter, timeoutAfter, traceReplayedTimeout } from "../metastore/txn/timeouts.js";
import { abortTxn, allOpenTxns, nextTxnId, openTxnIds, REPL_CREATED } from "../metastore/txn/txns.js";
import { type Daemon, earliestMs } from "../runtime/daemon.js";

interface SilentHolder {
  readonly holder: Holder;
  readonly timesOutAtMs: number;
}

/** The open transactions, and the locks without one, that nobody keeps alive, and when each times out. */
function silentHolders(metastore: Metastore): SilentHolder[] {
  const silent: SilentHolder[] = [];
  const consider = (holder: Holder, timesOutAtMs: number | undefined): void => {
    if (timesOutAtMs !== undefined && !metastore.heartbeats.isBeating(holder)) silent.push({ holder, timesOutAtMs });
  };
  for (const { id, heartbeatMs, type } of allOpenTxns(metastore))
    consider(id, (type === REPL_CREATED ? replayedTimeoutAfter : timeoutAfter)(metastore, heartbeatMs));
  for (const { agent, heartbeatMs } of metastore.txnStore.allLocks())
    if (agent) consider(agent, timeoutAfter(metastore, heartbeatMs));
  return silent;
}

/** A pass aborts its transactions in one call, so one that cannot be aborted keeps them all open. */
function blockerOf(metastore: Metastore, due: readonly SilentHolder[]): Holder | undefined {
  return due.find(({ holder }) => typeof holder === "number" && missingReplicaOf(metastore, holder))?.holder;
}

function reaperOf(metastore: Metastore): Daemon {
  const due = (): SilentHolder[] => silentHolders(metastore).filter((each) => each.timesOutAtMs <= metastore.sim.nowMs);
  /** The transaction for which the last pass failed. The next would fail too, for as long as it is in the way. */
  let blocker: Holder | undefined;
  return {
    periodMs: () => periodMsOf(metastore, "hive.timedout.txn.reaper.interval"),
    workFromMs: () => {
      if (blocker !== undefined && blocker === blockerOf(metastore, due())) return undefined;
      return earliestMs(silentHolders(metastore).map(({ timesOutAtMs }) => timesOutAtMs));
    },
    run: () => {
      blocker = metastore.has("dropped-replica-blocks-aborts") ? blockerOf(metastore, due()) : undefined;
      if (blocker !== undefined) {
        const effect = `stopped the reaper at transaction ${blocker}, which was replayed for a dropped database`;
        metastore.departs("dropped-replica-blocks-aborts", effect);
        return;
      }
      for (const { holder } of due()) {
        if (typeof holder === "number") {
          if (metastore.has("HIVE-19340")) traceReplayedTimeout(metastore, holder);
          abortTxn(metastore, holder, "timeout");
        } else releaseLocks(metastore, holder);
      }
    },
  };
}

export function txnDaemons(metastore: Metastore): Daemon[] {
  const { txnStore, sim } = metastore;
  // What committed before every open transaction began can no longer conflict.
  const lowestOpenId = (): number => openTxnIds(metastore).lowest ?? nextTxnId(metastore);
  const writeSetReaper: Daemon = {
    recurring: true,
    periodMs: () => periodMsOf(metastore, "hive.writeset.reaper.interval"),
    workFromMs: () => {
      const oldest = txnStore.oldestWriteSetCommitId();
      return oldest !== undefined && oldest < lowestOpenId() ? sim.nowMs : undefined;
    },
    run: () => trimWriteSet(metastore, lowestOpenId()),
  };
  return [reaperOf(metastore), writeSetReaper];
}
