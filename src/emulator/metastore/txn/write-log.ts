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
  const timeSeconds = handler.nowSeconds;
  const [earlier] = rows.where(identity);
  if (earlier) rows.update({ id: earlier.id }, { table, files: [...earlier.files, ...files], timeSeconds });
  else rows.insert({ id, timeSeconds, ...identity, ...write });
}

export function writesOf({ backend }: TxnHandler, txnId: number): LoggedWrite[] {
  return backend.table(TXN_WRITE_NOTIFICATION_LOG).where({ txnId });
}

export function hasLoggedWrites({ backend }: TxnHandler, txnId: number): boolean {
  return backend.table(TXN_WRITE_NOTIFICATION_LOG).has({ txnId });
}

/** Makes a committing transaction's rows age from the commit, so that they last as long as its event. */
export function renewWrites(handler: TxnHandler, txnId: number): void {
  if (handler.has("commit-arrives-empty")) return;
  handler.backend.table(TXN_WRITE_NOTIFICATION_LOG).update({ txnId }, { timeSeconds: handler.nowSeconds });
}

const IS_OLD = "WNL_EVENT_TIME < ?";
const IS_OPEN = "WNL_TXNID IN (SELECT TXN_ID FROM TXNS WHERE TXN_STATE = 'o')";
const OLD_WRITERS = `SELECT DISTINCT WNL_TXNID FROM TXN_WRITE_NOTIFICATION_LOG WHERE ${IS_OLD}`;

/** Call it once the events from before that time have been expired. */
export function expireWrites(handler: TxnHandler, beforeSeconds: number): void {
  const { backend, events, txnStore } = handler;
  const writers = backend.column<number>(OLD_WRITERS, beforeSeconds);
  if (writers.length === 0) return;
  const needed = writers.find((txnId) => txnStore.txns.get(txnId)?.state === "o") ?? events.findCommitted(writers);
  const rows = backend.table(TXN_WRITE_NOTIFICATION_LOG);
  const effect = `expired the write log of transaction ${needed} before its commit event`;
  if (needed === undefined || handler.departs("commit-arrives-empty", effect)) rows.deleteIf(IS_OLD, beforeSeconds);
  else
    rows.deleteIf(`${IS_OLD} AND NOT ${IS_OPEN}`, Math.min(beforeSeconds, events.oldestTimeSeconds() ?? beforeSeconds));
}
