// Hive's cleanEmptyAbortedTxns and cleanTxnToWriteIdTable, with which each pass of the initiator ends.
import type { Metastore } from "../../metastore/operations/metastore.js";
import { markAbortedStale } from "../../metastore/operations/statistics.js";
import { hasComponents } from "../../metastore/txn/components.js";
import { nextTxnId } from "../../metastore/txn/txns.js";
import { RESERVED_TXN_ID } from "../../metastore/txn/write-ids.js";

export function hasAbortedTxns({ txnStore }: Metastore): boolean {
  return txnStore.txns.all().some(({ state }) => state === "a");
}

function purgeAborted(metastore: Metastore): void {
  markAbortedStale(metastore);
  const { txns } = metastore.txnStore;
  const txnIds = txns
    .all()
    .filter(({ id, state }) => state === "a" && !hasComponents(metastore, id))
    .map(({ id }) => id);
  for (const id of txnIds) txns.delete(id);
  if (txnIds.length > 0) metastore.sim.emit({ type: "purged", txnIds }, metastore.name);
}

export function purge(metastore: Metastore): void {
  const { txnStore } = metastore;
  if (hasAbortedTxns(metastore)) purgeAborted(metastore);
  let lowestId = nextTxnId(metastore);
  for (const { minOpenTxnId } of txnStore.minHistory.all()) lowestId = Math.min(lowestId, minOpenTxnId);
  for (const { id } of txnStore.txns.all()) lowestId = Math.min(lowestId, id);
  txnStore.writeIds.deleteWhere(({ txnId }) => txnId !== RESERVED_TXN_ID && txnId < lowestId);
}
