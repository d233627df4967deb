// Hive's AcidHouseKeeperService and AcidWriteSetService. Like them, these run only beside the initiator.
import type { Cluster } from "../cluster.js";
import type { Daemon } from "../daemon.js";
import type { SettingKey } from "../versions/settings.js";
import type { Holder } from "./heartbeats.js";
import { releaseLocks } from "./locks.js";
import { abortTxn, NO_TXN, REPL_CREATED } from "./txns.js";

const NO_LONGER_CONFLICTING = `WRITE_SET WHERE WS_COMMIT_ID <
  coalesce((SELECT min(TXN_ID) FROM TXNS WHERE TXN_STATE = 'o'), (SELECT NTXN_NEXT FROM NEXT_TXN_ID))`;

const HOLDERS = `SELECT TXN_ID, TXN_LAST_HEARTBEAT, TXN_TYPE FROM TXNS WHERE TXN_STATE = 'o'
  UNION ALL SELECT HL_AGENT_INFO, HL_LAST_HEARTBEAT, NULL FROM HIVE_LOCKS WHERE HL_TXNID = ${NO_TXN}`;

/** The open transactions, and the locks without one, that nobody keeps alive, and when each times out. */
function silentHolders(cluster: Cluster): { holder: Holder; timesOutAtMs: number }[] {
  const timeoutMs = cluster.conf.durationMs("hive.txn.timeout");
  return cluster.backend
    .all<[Holder, number, number | null]>(HOLDERS)
    .filter(
      ([holder, , type]) =>
        !cluster.heartbeats.isBeating(holder) && (type !== REPL_CREATED || cluster.has("HIVE-19340")),
    )
    .map(([holder, lastMs]) => ({ holder, timesOutAtMs: lastMs + timeoutMs + 1 }));
}

export function txnDaemons(cluster: Cluster): Daemon[] {
  const { backend, conf, sim } = cluster;
  const every = (key: SettingKey) => (): number =>
    conf.flag("hive.compactor.initiator.on") ? conf.durationMs(key) : 0;
  const reaper: Daemon = {
    periodMs: every("hive.timedout.txn.reaper.interval"),
    workFromMs: () => silentHolders(cluster).sort((a, b) => a.timesOutAtMs - b.timesOutAtMs)[0]?.timesOutAtMs,
    run: () => {
      for (const { holder, timesOutAtMs } of silentHolders(cluster)) {
        if (timesOutAtMs > sim.nowMs) continue;
        if (typeof holder === "number") abortTxn(cluster, holder, "timeout");
        else releaseLocks(cluster, holder);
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
