// Hive's AcidHouseKeeperService and AcidWriteSetService. Like them, these run only beside the initiator.
import type { Cluster } from "../cluster.js";
import type { Daemon } from "../daemon.js";
import type { SettingKey } from "../versions/settings.js";
import { abortTxn, REPL_CREATED } from "./txns.js";

const NO_LONGER_CONFLICTING = `WRITE_SET WHERE WS_COMMIT_ID <
  coalesce((SELECT min(TXN_ID) FROM TXNS WHERE TXN_STATE = 'o'), (SELECT NTXN_NEXT FROM NEXT_TXN_ID))`;

/** The open transactions that nobody keeps alive, and when each times out. */
function silentTxns(cluster: Cluster): { txnId: number; timesOutAtMs: number }[] {
  const timeoutMs = cluster.conf.durationMs("hive.txn.timeout");
  return cluster.backend
    .all<[number, number, number]>("SELECT TXN_ID, TXN_LAST_HEARTBEAT, TXN_TYPE FROM TXNS WHERE TXN_STATE = 'o'")
    .filter(
      ([txnId, , type]) => !cluster.heartbeats.isBeating(txnId) && (type !== REPL_CREATED || cluster.has("HIVE-19340")),
    )
    .map(([txnId, lastMs]) => ({ txnId, timesOutAtMs: lastMs + timeoutMs + 1 }));
}

export function txnDaemons(cluster: Cluster): Daemon[] {
  const { backend, conf, sim } = cluster;
  const every = (key: SettingKey) => (): number =>
    conf.flag("hive.compactor.initiator.on") ? conf.durationMs(key) : 0;
  const reaper: Daemon = {
    periodMs: every("hive.timedout.txn.reaper.interval"),
    workFromMs: () => silentTxns(cluster).sort((a, b) => a.timesOutAtMs - b.timesOutAtMs)[0]?.timesOutAtMs,
    run: () => {
      for (const { txnId, timesOutAtMs } of silentTxns(cluster)) {
        if (timesOutAtMs <= sim.nowMs) abortTxn(cluster, txnId, "timeout");
      }
    },
  };
  const writeSetReaper: Daemon = {
    recurring: true,
    periodMs: every("hive.writeset.reaper.interval"),
    workFromMs: () => (backend.value(`SELECT 1 FROM ${NO_LONGER_CONFLICTING} LIMIT 1`) ? sim.nowMs : undefined),
    run: () => backend.run(`DELETE FROM ${NO_LONGER_CONFLICTING}`),
  };
  return [reaper, writeSetReaper];
}
