// The calls that add to, read and expire the write log.

import type { Partition, Table } from "../objects/objects.js";
import { partitionName } from "../objects/partition-names.js";
import { TXN_WRITE_NOTIFICATION_LOG } from "../schema/event-tables.js";
import type { TxnHandler } from "./txn-handler.js";

export interface LoggedWrite {
  readonly writeId: number;
  readonly table: Table;
  readonly partition?: Partition;
  /** Each is `uri#checksum#cmroot#subdir`. */
  readonly files: readonly string[];
}

/** A transaction has one row for each table or partition, to which later writes add their files. */
export function logWrite(handler: TxnHandler, txnId: number, write: LoggedWrite): void {
  if (!handler.events.enabled || !handler.capabilities.txnEvents) return;
  const { table, partition, files } = write;
  const rows = handler.backend.table(TXN_WRITE_NOTIFICATION_LOG);
  const id = handler.txnStore.writeLogIds.take();
  const identity = {
    txnId,
    dbName: table.dbName,
    tableName: table.tableName,
    partitionName: partition ? partitionName(table, partition.values) : "",
  };
  const [earlier] = rows.where(identity);
  if (earlier) rows.update({ id: earlier.id }, { table, files: [...earlier.files, ...files] });
  else rows.insert({ ...write, ...identity, id, timeSeconds: handler.nowSeconds });
}

export function writesOf({ backend }: TxnHandler, txnId: number): LoggedWrite[] {
  return backend.table(TXN_WRITE_NOTIFICATION_LOG).where({ txnId });
}

export function hasLoggedWrites({ backend }: TxnHandler, txnId: number): boolean {
  return backend.table(TXN_WRITE_NOTIFICATION_LOG).has({ txnId });
}

/** Hive expires rows by the time of the write, so a slow transaction's commit can arrive empty. Ours age from the commit. */
export function renewWrites({ backend, nowSeconds }: TxnHandler, txnId: number): void {
  backend.table(TXN_WRITE_NOTIFICATION_LOG).update({ txnId }, { timeSeconds: nowSeconds });
}

export function expireWrites({ backend }: TxnHandler, beforeSeconds: number): void {
  const isExpired = "WNL_EVENT_TIME < ? AND WNL_TXNID NOT IN (SELECT TXN_ID FROM TXNS WHERE TXN_STATE = 'o')";
  backend.table(TXN_WRITE_NOTIFICATION_LOG).deleteIf(isExpired, beforeSeconds);
}
