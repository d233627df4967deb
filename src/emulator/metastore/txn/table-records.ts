// Hive's AcidEventListener: the transaction tables name tables by name, so drops and renames must follow up.

import type { TableRef } from "../objects/objects.js";
import type { TxnHandler } from "./txn-handler.js";

const BY_PARTITION = [
  ["TXN_COMPONENTS", "TC"],
  ["COMPLETED_TXN_COMPONENTS", "CTC"],
  ["COMPACTION_QUEUE", "CQ"],
  ["COMPLETED_COMPACTIONS", "CC"],
  ["WRITE_SET", "WS"],
] as const;

const BY_TABLE = [
  ["TXN_TO_WRITE_ID", "T2W"],
  ["NEXT_WRITE_ID", "NWI"],
] as const;

const DELETED_BY_SQL = BY_PARTITION.filter(([table]) => table !== "TXN_COMPONENTS");

/** For one key, for two and for all three. */
const DELETES = [["DATABASE"], ["DATABASE", "TABLE"], ["DATABASE", "TABLE", "PARTITION"]].map((keys) =>
  DELETED_BY_SQL.map(
    ([table, prefix]) => `DELETE FROM ${table} WHERE ${keys.map((key) => `${prefix}_${key} = ?`).join(" AND ")}`,
  ),
);

/** Of a whole database, of a table, or of one of its partitions. */
export function forgetTxnRecords(
  { backend, txnStore }: TxnHandler,
  { dbName, tableName }: { readonly dbName: string; readonly tableName?: string },
  { partition, keepWriteIds }: { readonly partition?: string; readonly keepWriteIds?: boolean } = {},
): void {
  const keys = [dbName, tableName, partition].filter((key) => key !== undefined);
  for (const sql of DELETES[keys.length - 1] ?? []) backend.run(sql, ...keys);
  for (const observer of txnStore.completedObservers) observer();
  const isWithin = (row: TableRef): boolean => row.dbName === dbName && (tableName ?? row.tableName) === row.tableName;
  txnStore.components.deleteWhere((row) => isWithin(row) && (partition ?? row.partition) === row.partition);
  if (partition !== undefined || keepWriteIds) return;
  // A name without a counter has no write ids either.
  if (tableName !== undefined && !txnStore.nextWriteIds.get(tableName).some(isWithin)) return;
  txnStore.writeIds.deleteWhere(isWithin);
  txnStore.nextWriteIds.deleteWhere(isWithin);
}

export function moveTxnRecords(handler: TxnHandler, from: TableRef, to: TableRef): void {
  // A CTAS that failed leaves a write id under a name that no table has.
  forgetTxnRecords(handler, to);
  for (const [table, prefix] of [...BY_PARTITION, ...BY_TABLE]) {
    handler.backend.run(
      `UPDATE ${table} SET ${prefix}_DATABASE = ?, ${prefix}_TABLE = ? WHERE ${prefix}_DATABASE = ? AND ${prefix}_TABLE = ?`,
      to.dbName,
      to.tableName,
      from.dbName,
      from.tableName,
    );
  }
  for (const observer of handler.txnStore.completedObservers) observer();
}

export function movePartitionTxnRecords(
  { backend, txnStore }: TxnHandler,
  ref: TableRef,
  from: string,
  to: string,
): void {
  for (const [table, prefix] of BY_PARTITION) {
    backend.run(
      `UPDATE ${table} SET ${prefix}_PARTITION = ? WHERE ${prefix}_DATABASE = ? AND ${prefix}_TABLE = ? AND ${prefix}_PARTITION = ?`,
      to,
      ref.dbName,
      ref.tableName,
      from,
    );
  }
  for (const observer of txnStore.completedObservers) observer();
}

const GROWING_TABLES = ["TXNS", "TXN_COMPONENTS", "COMPLETED_TXN_COMPONENTS", "TXN_TO_WRITE_ID"];
const COUNT_ROWS = `SELECT ${GROWING_TABLES.map((table) => `(SELECT count(*) FROM ${table})`).join(" + ")}`;

/** The rows in the transaction tables that only the compactor trims. */
export function countTxnRows({ backend }: TxnHandler): number {
  return backend.value<number>(COUNT_ROWS) as number;
}
