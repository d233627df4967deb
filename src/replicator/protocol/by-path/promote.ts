// Failover: a replica becomes a database in its own right. Hive has no statement for this.

import {
  type Metastore,
  markStale,
  partitionsOrTable,
  releaseReservedWriteIds,
  removeParametersUnlogged,
  requireDatabase,
  setDatabaseParameters,
  type Table,
  unfinishedReplayedWrites,
} from "../../../emulator/api/metastore.js";
import { parseAcidDirectory } from "../../../emulator/api/storage.js";
import { abortReplayedTxns, nextWriteId, replayAbort, replayedTxns, replPolicyOf } from "../../../emulator/api/txn.js";
import { removalOf, replicaKeys } from "../../context/repl-state.js";
import "../../context/trace.js";

export function isReplica(target: Metastore, dbName: string): boolean {
  return replicaKeys(requireDatabase(target, dbName)).length > 0;
}

export function promote(target: Metastore, dbName: string): void {
  const { catalog } = target;
  const database = requireDatabase(target, dbName);
  target.sim.emit({ type: "promoted", database: dbName }, target.name);

  const writeIds = unfinishedReplayedWrites(target, dbName);
  for (const table of catalog.tables.list(dbName)) {
    const unfinished = writeIds.filter(({ tableName }) => tableName === table.tableName).map(({ writeId }) => writeId);
    if (unfinished.length > 0) deleteWrites(target, table, unfinished);
    removeReplicaState(target, table);
    for (const partition of partitionsOrTable(target, table)) {
      // These statistics count a write that will now never arrive.
      const { writeId } = partition ?? table;
      if (writeId && (unfinished.includes(writeId) || writeId >= nextWriteId(target, table)))
        markStale(target, table, partition);
    }
  }
  releaseReservedWriteIds(target, dbName);
  abortReplayedTxns(target, replPolicyOf(dbName));
  abortSharedTxns(target, dbName, new Set(writeIds.map(({ txnId }) => txnId)));
  setDatabaseParameters(target, dbName, removalOf(replicaKeys(database)));
}

/**
 * Deletes the deltas and bases of unfinished write ids. Replay records no TXN_COMPONENTS row before the commit, so no
 * cleaner would remove them, and their rows would show once the abort is forgotten.
 */
function deleteWrites(target: Metastore, table: Table, writeIds: readonly number[]): void {
  const { hdfs } = target;
  for (const partition of partitionsOrTable(target, table)) {
    const { sd } = partition ?? table;
    for (const { name } of hdfs.listIfExists(sd.location)) {
      const directory = parseAcidDirectory(name);
      if (!directory) continue;
      // A streaming batch's delta stays if it also holds a transaction that has ended.
      const { minWriteId, maxWriteId } = directory;
      const within = writeIds.filter((id) => id >= minWriteId && id <= maxWriteId);
      if (new Set(within).size > maxWriteId - minWriteId) hdfs.delete(`${sd.location}/${name}`);
    }
  }
}

/**
 * Loads that name no database share one set of transactions. Those that did not write to this database stay open while
 * another replica may need them.
 */
function abortSharedTxns(target: Metastore, dbName: string, writers: ReadonlySet<number>): void {
  const txnMapKey = replPolicyOf(undefined);
  for (const { sourceTxnId, txnId } of replayedTxns(target, txnMapKey)) {
    if (writers.has(txnId)) replayAbort(target, txnMapKey, sourceTxnId);
  }
  const hasOthers = target.catalog.databases.names().some((name) => name !== dbName && isReplica(target, name));
  if (!hasOthers) abortReplayedTxns(target, txnMapKey);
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
