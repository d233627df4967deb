// Hive's AcidHouseKeeperService and AcidWriteSetService. Like them, these run only beside the initiator.
import type { Cluster } from "../cluster/cluster.js";
import type { Holder } from "../metastore/txn/heartbeats.js";
import { releaseLocks } from "../metastore/txn/locks.js";
import { abortTxn, allOpenTxns, nextTxnId, REPL_CREATED } from "../metastore/txn/txns.js";
import { type Daemon, passFrom } from "../runtime/daemon.js";
import type { SettingKey } from "../versions/settings.js";

function periodMsOf({ conf }: Cluster, key: SettingKey): number {
  return conf.flag("hive.compactor.initiator.on") ? conf.durationMs(key) : 0;
}

function timeoutAfter({ conf }: Cluster, heartbeatMs: number): number {
  return heartbeatMs + conf.durationMs("hive.txn.timeout") + 1;
}

/** Traces HIVE-19340 if the transaction is a replayed one that a pass of the reaper has found silent for too long. */
export function traceReplayedTimeout(cluster: Cluster, txnId: number): void {
  const [txn] = cluster.txnStore.txns.get(txnId);
  const periodMs = periodMsOf(cluster, "hive.timedout.txn.reaper.interval");
  if (txn?.type !== REPL_CREATED || periodMs <= 0) return;
  if (passFrom(cluster, periodMs, timeoutAfter(cluster, txn.heartbeatMs)) <= cluster.sim.nowMs)
    cluster.departs("HIVE-19340", `timed out transaction ${txnId}, which replication opened`);
}

/** The open transactions, and the locks without one, that nobody keeps alive, and when each times out. */
function silentHolders(cluster: Cluster): { holder: Holder; timesOutAtMs: number }[] {
  const silent: { holder: Holder; timesOutAtMs: number }[] = [];
  const consider = (holder: Holder, heartbeatMs: number): void => {
    if (cluster.heartbeats.isBeating(holder)) return;
    silent.push({ holder, timesOutAtMs: timeoutAfter(cluster, heartbeatMs) });
  };
  for (const { id, heartbeatMs, type } of allOpenTxns(cluster)) {
    if (type !== REPL_CREATED || cluster.has("HIVE-19340")) consider(id, heartbeatMs);
  }
  for (const { agent, heartbeatMs } of cluster.txnStore.locks.all()) if (agent) consider(agent, heartbeatMs);
  return silent;
}

export function txnDaemons(cluster: Cluster): Daemon[] {
  const { backend, sim } = cluster;
  const every = (key: SettingKey) => (): number => periodMsOf(cluster, key);
  const reaper: Daemon = {
    periodMs: every("hive.timedout.txn.reaper.interval"),
    workFromMs: () => silentHolders(cluster).sort((a, b) => a.timesOutAtMs - b.timesOutAtMs)[0]?.timesOutAtMs,
    run: () => {
      for (const { holder, timesOutAtMs } of silentHolders(cluster)) {
        if (timesOutAtMs > sim.nowMs) continue;
        if (typeof holder === "number") {
          traceReplayedTimeout(cluster, holder);
          abortTxn(cluster, holder, "timeout");
        } else releaseLocks(cluster, holder);
      }
    },
  };
  // What committed before every open transaction began can no longer conflict.
  const lowestOpenId = (): number => allOpenTxns(cluster)[0]?.id ?? nextTxnId(cluster);
  const writeSetReaper: Daemon = {
    recurring: true,
    periodMs: every("hive.writeset.reaper.interval"),
    workFromMs: () => {
      const oldest = backend.value<number>("SELECT min(WS_COMMIT_ID) FROM WRITE_SET");
      return oldest !== undefined && oldest < lowestOpenId() ? sim.nowMs : undefined;
    },
    run: () => backend.run("DELETE FROM WRITE_SET WHERE WS_COMMIT_ID < ?", lowestOpenId()),
  };
  return [reaper, writeSetReaper];
}
