// Hive's AcidEventListener: the transaction tables name tables by name, so drops and renames must follow up.

import type { TableDefinition } from "../backend/table-definition.js";
import type { TableRef } from "../objects/objects.js";
import { COMPACTION_QUEUE, COMPLETED_COMPACTIONS } from "../schema/compaction-tables.js";
import { COMPLETED_TXN_COMPONENTS, NEXT_WRITE_ID, TXN_COMPONENTS, WRITE_SET } from "../schema/txn-tables.js";
import type { TxnHandler } from "./txn-handler.js";

const BY_PARTITION: readonly TableDefinition<TableRef & { readonly partition?: string }>[] = [
  TXN_COMPONENTS,
  COMPLETED_TXN_COMPONENTS,
  COMPACTION_QUEUE,
  COMPLETED_COMPACTIONS,
  WRITE_SET,
];

/** Of a whole database, of a table, or of one of its partitions. */
export function forgetTxnRecords(
  { backend, txnStore }: TxnHandler,
  { dbName, tableName }: { readonly dbName: string; readonly tableName?: string },
  { partition, keepWriteIds }: { readonly partition?: string; readonly keepWriteIds?: boolean } = {},
): void {
  const names = tableName === undefined ? { dbName } : { dbName, tableName };
  for (const table of BY_PARTITION)
    backend.table(table).delete(partition === undefined ? names : { ...names, partition });
  if (partition !== undefined || keepWriteIds) return;
  const forgotten = backend.table(NEXT_WRITE_ID).where(names);
  txnStore.writeIds.delete(names);
  backend.table(NEXT_WRITE_ID).delete(names);
  for (const observer of txnStore.writeIdObservers) for (const table of forgotten) observer(table);
}

export function moveTxnRecords(handler: TxnHandler, from: TableRef, to: TableRef): void {
  // A CTAS that failed leaves a write id under a name that no table has.
  forgetTxnRecords(handler, to);
  const namesOf = ({ dbName, tableName }: TableRef): TableRef => ({ dbName, tableName });
  for (const table of [...BY_PARTITION, NEXT_WRITE_ID])
    handler.backend.table<TableRef>(table).update(namesOf(from), namesOf(to));
  handler.txnStore.writeIds.move(namesOf(from), namesOf(to));
  for (const observer of handler.txnStore.completedObservers) observer();
}

export function movePartitionTxnRecords(
  { backend, txnStore }: TxnHandler,
  { dbName, tableName }: TableRef,
  from: string,
  to: string,
): void {
  for (const table of BY_PARTITION)
    backend.table(table).update({ dbName, tableName, partition: from }, { partition: to });
  for (const observer of txnStore.completedObservers) observer();
}

const GROWING_TABLES = ["TXNS", "TXN_COMPONENTS", "COMPLETED_TXN_COMPONENTS", "TXN_TO_WRITE_ID"];
const COUNT_ROWS = `SELECT ${GROWING_TABLES.map((table) => `(SELECT count(*) FROM ${table})`).join(" + ")}`;

/** The rows in the transaction tables that only the compactor trims. */
export function countTxnRows({ backend }: TxnHandler): number {
  return backend.value<number>(COUNT_ROWS) as number;
}
