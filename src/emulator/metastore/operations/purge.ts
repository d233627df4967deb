// Hive's cleanEmptyAbortedTxns and cleanTxnToWriteIdTable. On HDP each pass of the initiator ends with them.
import { maintain } from "../../runtime/maintenance.js";
import { hasComponents } from "../txn/components.js";
import { traceHiddenWriteIds } from "../txn/snapshot.js";
import { hasAbortedTxns, lowestSeenOpenId, nextTxnId } from "../txn/txns.js";
import type { Metastore } from "./metastore.js";
import { markAbortedStale } from "./statistics.js";

const MAPPED_TABLES = "SELECT DISTINCT T2W_DATABASE, T2W_TABLE FROM TXN_TO_WRITE_ID";

function purgeAborted(metastore: Metastore, belowId: number): void {
  markAbortedStale(metastore);
  const { txns } = metastore.txnStore;
  const txnIds = txns
    .all()
    .filter(({ id, state }) => id < belowId && state === "a" && !hasComponents(metastore, id))
    .map(({ id }) => id);
  for (const id of txnIds) txns.delete(id);
  if (txnIds.length > 0) metastore.sim.emit({ type: "purged", txnIds }, metastore.name);
}

/** Forgets the aborted transactions that have no component. */
export function purgeAbortedTxns(metastore: Metastore, belowId = Number.POSITIVE_INFINITY): void {
  if (hasAbortedTxns(metastore))
    maintain(metastore.maintenanceObservers, "initiator", () => purgeAborted(metastore, belowId));
}

/** Every reader takes the transactions below this one for committed. */
export function lowestUnsettledTxnId(metastore: Metastore): number {
  const { open, aborted } = metastore.txnStore.txns.uncommitted;
  return Math.min(
    open.lowest ?? nextTxnId(metastore),
    aborted.lowest ?? nextTxnId(metastore),
    lowestSeenOpenId(metastore),
  );
}

/** Forgets whose the write ids were that every reader takes for committed. */
export function purgeWriteIds(metastore: Metastore): void {
  const { backend, txnStore } = metastore;
  if (txnStore.writeIds.deleteCommitted(lowestUnsettledTxnId(metastore)) === 0) return;
  // An older transaction may have had a higher write id than those that stay.
  for (const [dbName, tableName] of backend.all<[string, string]>(MAPPED_TABLES))
    traceHiddenWriteIds(metastore, { dbName, tableName });
}
