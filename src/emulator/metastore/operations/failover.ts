// The calls that turn a replica into a database in its own right. Hive has none for that.

import { type Partition, type Table, withParameters } from "../objects/objects.js";
import { RESERVED_TXN_ID } from "../txn/write-ids.js";
import type { Metastore } from "./metastore.js";
import { storeWithoutEvent } from "./statistics.js";

export interface UnfinishedWrite {
  readonly tableName: string;
  readonly txnId: number;
  readonly writeId: number;
}

/** A database's write ids that wait for a load: those of replayed transactions, and those that a bootstrap reserved. */
export function unfinishedReplayedWrites({ backend }: Metastore, dbName: string): UnfinishedWrite[] {
  const sql = `SELECT T2W_TABLE, T2W_TXNID, T2W_WRITEID FROM TXN_TO_WRITE_ID
    WHERE T2W_DATABASE = ? AND (T2W_TXNID = ? OR T2W_TXNID IN (SELECT RTM_TARGET_TXN_ID FROM REPL_TXN_MAP))`;
  return backend
    .all<[string, number, number]>(sql, dbName, RESERVED_TXN_ID)
    .map(([tableName, txnId, writeId]) => ({ tableName, txnId, writeId }));
}

export function releaseReservedWriteIds({ txnStore }: Metastore, dbName: string): void {
  txnStore.writeIds.delete({ dbName, txnId: RESERVED_TXN_ID });
}

/** Removes parameters of a partition, or of the table itself if there is none, and logs no event. */
export function removeParametersUnlogged(
  metastore: Metastore,
  table: Table,
  partition: Partition | undefined,
  keys: readonly string[],
): void {
  if (keys.length === 0) return;
  const removal = Object.fromEntries(keys.map((key) => [key, undefined]));
  storeWithoutEvent(metastore, table, withParameters(partition ?? table, removal));
}
