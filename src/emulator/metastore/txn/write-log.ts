// The calls that add to, read and expire the write log.

import { partitionName } from "../objects/partition-names.js";
import type { LoggedWrite, WriteRow } from "../stores/write-log.js";
import type { TxnHandler } from "./txn-handler.js";

export function logWrite(handler: TxnHandler, txnId: number, { writeId, table, partition, files }: LoggedWrite): void {
  if (!handler.events.enabled || !handler.capabilities.txnEvents) return;
  const { ids, rows } = handler.writeLog;
  const { dbName, tableName } = table;
  const row: WriteRow = {
    id: ids.take(),
    txnId,
    writeId,
    dbName,
    tableName,
    partitionName: partition ? partitionName(table, partition.values) : "",
    table,
    partition,
    files,
    timeSeconds: handler.nowSeconds,
  };
  rows.put(txnId, row, (earlier) => ({ ...earlier, table, files: [...earlier.files, ...files] }));
}

export function writesOf({ writeLog }: TxnHandler, txnId: number): LoggedWrite[] {
  return writeLog.rows.get(txnId).toSorted((a, b) => a.id - b.id);
}

/** Hive expires rows by the time of the write, so a slow transaction's commit can arrive empty. Ours age from the commit. */
export function renewWrites({ writeLog: { rows }, nowSeconds }: TxnHandler, txnId: number): void {
  if (rows.get(txnId).some(({ timeSeconds }) => timeSeconds < nowSeconds))
    rows.update(txnId, { timeSeconds: nowSeconds });
}

export function expireWrites({ writeLog: { rows }, txnStore }: TxnHandler, beforeSeconds: number): void {
  rows.deleteWhere(
    ({ timeSeconds, txnId }) => timeSeconds < beforeSeconds && txnStore.txns.get(txnId)[0]?.state !== "o",
  );
}
