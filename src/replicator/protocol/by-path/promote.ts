// Failover: a replica becomes a database in its own right. Hive has no statement for this.

import {
  type Metastore,
  removeParametersUnlogged,
  requireDatabase,
  setDatabaseParameters,
  type Table,
  unfinishedReplayedWrites,
} from "../../../emulator/api/metastore.js";
import { abortReplayedTxns, replayAbort, replayedTxns, replPolicyOf } from "../../../emulator/api/txn.js";
import { removalOf, replicaKeys } from "../../context/repl-state.js";
import { discardUnfinishedWrites } from "../../databases/unfinished-writes.js";
import "../../context/trace.js";

export function isReplica(target: Metastore, dbName: string): boolean {
  return replicaKeys(requireDatabase(target, dbName)).length > 0;
}

export function promote(target: Metastore, dbName: string): void {
  const { catalog } = target;
  const database = requireDatabase(target, dbName);
  target.sim.emit({ type: "promoted", database: dbName }, target.name);

  const writeIds = unfinishedReplayedWrites(target, dbName);
  discardUnfinishedWrites(target, dbName);
  for (const table of catalog.tables.list(dbName)) removeReplicaState(target, table);
  abortReplayedTxns(target, replPolicyOf(dbName));
  abortSharedTxns(target, dbName, new Set(writeIds.map(({ txnId }) => txnId)));
  setDatabaseParameters(target, dbName, removalOf(replicaKeys(database)));
}

/**
 * Loads that name no database share one set of transactions. Those that did not write to this database stay open while
 * another replica may need them.
 */
function abortSharedTxns(target: Metastore, dbName: string, writers: ReadonlySet<number>): void {
  const replPolicy = replPolicyOf(undefined);
  for (const { sourceTxnId, txnId } of replayedTxns(target, replPolicy)) {
    if (writers.has(txnId)) replayAbort(target, replPolicy, sourceTxnId);
  }
  const hasOthers = target.catalog.databases.names().some((name) => name !== dbName && isReplica(target, name));
  if (!hasOthers) abortReplayedTxns(target, replPolicy);
}

/**
 * `repl.last.id` counts the old source's events, so it is removed. No event is logged, as the next replica of a chain
 * has ids of its own.
 */
function removeReplicaState(target: Metastore, table: Table): void {
  for (const partition of [...target.catalog.partitions.list(table), undefined]) {
    removeParametersUnlogged(target, table, partition, replicaKeys(partition ?? table));
  }
}
