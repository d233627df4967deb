// Hive's AcidHouseKeeperService and AcidWriteSetService. Like them, these run only beside the initiator.

import type { Metastore } from "../metastore/operations/metastore.js";
import { trimWriteSet } from "../metastore/txn/components.js";
import type { Holder } from "../metastore/txn/heartbeats.js";
import { releaseLocks } from "../metastore/txn/locks.js";
import { periodMsOf, timeoutAfter, traceReplayedTimeout } from "../metastore/txn/timeouts.js";
import { abortTxn, allOpenTxns, nextTxnId, REPL_CREATED } from "../metastore/txn/txns.js";
import type { Daemon } from "../runtime/daemon.js";
import type { SettingKey } from "../versions/settings.js";

/** The open transactions, and the locks without one, that nobody keeps alive, and when each times out. */
function silentHolders(metastore: Metastore): { holder: Holder; timesOutAtMs: number }[] {
  const silent: { holder: Holder; timesOutAtMs: number }[] = [];
  const consider = (holder: Holder, heartbeatMs: number): void => {
    if (metastore.heartbeats.isBeating(holder)) return;
    silent.push({ holder, timesOutAtMs: timeoutAfter(metastore, heartbeatMs) });
  };
  for (const { id, heartbeatMs, type } of allOpenTxns(metastore)) {
    if (type !== REPL_CREATED || metastore.has("HIVE-19340")) consider(id, heartbeatMs);
  }
  for (const { agent, heartbeatMs } of metastore.txnStore.allLocks()) if (agent) consider(agent, heartbeatMs);
  return silent;
}

export function txnDaemons(metastore: Metastore): Daemon[] {
  const { txnStore, sim } = metastore;
  const every = (key: SettingKey) => (): number => periodMsOf(metastore, key);
  const reaper: Daemon = {
    periodMs: every("hive.timedout.txn.reaper.interval"),
    workFromMs: () => silentHolders(metastore).sort((a, b) => a.timesOutAtMs - b.timesOutAtMs)[0]?.timesOutAtMs,
    run: () => {
      for (const { holder, timesOutAtMs } of silentHolders(metastore)) {
        if (timesOutAtMs > sim.nowMs) continue;
        if (typeof holder === "number") {
          traceReplayedTimeout(metastore, holder);
          abortTxn(metastore, holder, "timeout");
        } else releaseLocks(metastore, holder);
      }
    },
  };
  // What committed before every open transaction began can no longer conflict.
  const lowestOpenId = (): number => allOpenTxns(metastore)[0]?.id ?? nextTxnId(metastore);
  const writeSetReaper: Daemon = {
    recurring: true,
    periodMs: every("hive.writeset.reaper.interval"),
    workFromMs: () => {
      const oldest = txnStore.oldestWriteSetCommitId();
      return oldest !== undefined && oldest < lowestOpenId() ? sim.nowMs : undefined;
    },
    run: () => trimWriteSet(metastore, lowestOpenId()),
  };
  return [reaper, writeSetReaper];
}
