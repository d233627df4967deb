// Hive's cleanEmptyAbortedTxns and cleanTxnToWriteIdTable, with which each pass of the initiator ends.
import type { Cluster } from "../../cluster/cluster.js";
import { markAbortedStale } from "../../metastore/operations/statistics.js";
import { hasComponents } from "../../metastore/txn/components.js";
import { nextTxnId } from "../../metastore/txn/txns.js";
import { RESERVED_TXN_ID } from "../../metastore/txn/write-ids.js";

export function hasAbortedTxns({ txnStore }: Cluster): boolean {
  return txnStore.txns.all().some(({ state }) => state === "a");
}

function purgeAborted(cluster: Cluster): void {
  markAbortedStale(cluster);
  const { txns } = cluster.txnStore;
  const txnIds = txns
    .all()
    .filter(({ id, state }) => state === "a" && !hasComponents(cluster, id))
    .map(({ id }) => id);
  for (const id of txnIds) txns.delete(id);
  if (txnIds.length > 0) cluster.sim.emit({ type: "purged", txnIds }, cluster.name);
}

export function purge(cluster: Cluster): void {
  const { txnStore } = cluster;
  if (hasAbortedTxns(cluster)) purgeAborted(cluster);
  let lowestId = nextTxnId(cluster);
  for (const { minOpenTxnId } of txnStore.minHistory.all()) lowestId = Math.min(lowestId, minOpenTxnId);
  for (const { id } of txnStore.txns.all()) lowestId = Math.min(lowestId, id);
  txnStore.writeIds.deleteWhere(({ txnId }) => txnId !== RESERVED_TXN_ID && txnId < lowestId);
}
