// Hive's cleanEmptyAbortedTxns and cleanTxnToWriteIdTable, with which each pass of the initiator ends.
import type { Cluster } from "../cluster.js";
import { markAbortedStale } from "../metastore/statistics/updates.js";
import { nextTxnId } from "../txn/txns.js";
import { RESERVED_TXN_ID } from "../txn/write-ids.js";

export function hasAbortedTxns({ txnStore }: Cluster): boolean {
  return txnStore.txns.all().some(({ state }) => state === "a");
}

function purgeAborted(cluster: Cluster): void {
  markAbortedStale(cluster);
  const txnIds = cluster.backend.column<number>(
    `DELETE FROM TXNS WHERE TXN_STATE = 'a' AND NOT EXISTS (SELECT 1 FROM TXN_COMPONENTS WHERE TC_TXNID = TXN_ID)
     RETURNING TXN_ID`,
  );
  if (txnIds.length > 0) cluster.sim.emit({ type: "purged", txnIds }, cluster.name);
}

export function purge(cluster: Cluster): void {
  const { backend, txnStore } = cluster;
  if (hasAbortedTxns(cluster)) purgeAborted(cluster);
  let lowestId = nextTxnId(cluster);
  for (const { minOpenTxnId } of txnStore.minHistory.all()) lowestId = Math.min(lowestId, minOpenTxnId);
  for (const { id } of txnStore.txns.all()) lowestId = Math.min(lowestId, id);
  backend.run("DELETE FROM TXN_TO_WRITE_ID WHERE T2W_TXNID <> ? AND T2W_TXNID < ?", RESERVED_TXN_ID, lowestId);
}
