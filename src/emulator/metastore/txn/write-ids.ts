// A transaction gets one write id per table. Directories and rows carry the write id, which is the
// same on a replica, and never the transaction id, which is not.

import { HiveException } from "../../values/errors.js";
import { qualifiedName, type TableRef } from "../objects/objects.js";
import { NEXT_WRITE_ID, TXN_TO_WRITE_ID } from "../schema/txn-tables.js";
import { RESERVED_TXN_ID } from "../stores/write-id-map.js";
import type { TxnHandler } from "./txn-handler.js";
import { txnState } from "./txns.js";

export { RESERVED_TXN_ID };

/** It leaves room below for the write ids of the rows that a table had before it was full ACID. */
export const FIRST_WRITE_ID_AFTER_CONVERSION = 10_000_001;

export function nextWriteId({ txnStore }: TxnHandler, { dbName, tableName }: TableRef): number {
  return txnStore.nextWriteIds(tableName).find((row) => row.dbName === dbName)?.next ?? 1;
}

/** Leaves a counter that is higher already as it is. */
export function raiseNextWriteId(
  { backend, txnStore }: TxnHandler,
  { dbName, tableName }: TableRef,
  next: number,
): void {
  const before = txnStore.nextWriteIds(tableName).find((row) => row.dbName === dbName);
  if (!before) backend.table(NEXT_WRITE_ID).insert({ dbName, tableName, next });
  else if (before.next < next) backend.table(NEXT_WRITE_ID).update({ dbName, tableName }, { next });
}

/** Sets the counter, even back, and forgets which transactions the table's write ids belong to. */
export function restartWriteIds(
  { backend, txnStore }: TxnHandler,
  { dbName, tableName }: TableRef,
  next: number,
): void {
  backend.table(NEXT_WRITE_ID).update({ dbName, tableName }, { next });
  txnStore.writeIds.delete({ dbName, tableName });
}

export function isOfTable(row: TableRef, { dbName, tableName }: Partial<TableRef>): boolean {
  return row.tableName === tableName && row.dbName === dbName;
}

export function writeIdOf({ txnStore }: TxnHandler, table: TableRef, txnId: number): number | undefined {
  return txnStore.writeIds.ofTxn(txnId).find((row) => isOfTable(row, table))?.writeId;
}

export function isReserved({ backend }: TxnHandler, { dbName, tableName }: TableRef, writeId: number): boolean {
  return backend.table(TXN_TO_WRITE_ID).has({ dbName, tableName, writeId, txnId: RESERVED_TXN_ID });
}

/** Maps a write id without an event, and moves the counter past it. */
export function mapWriteId(handler: TxnHandler, table: TableRef, txnId: number, writeId: number): void {
  handler.txnStore.writeIds.set(table, writeId, txnId);
  raiseNextWriteId(handler, table, writeId + 1);
}

/** Gives each transaction the table's next write id, or the one that replication `forces`. Asking again changes nothing. */
export function allocateWriteIds(
  handler: TxnHandler,
  table: TableRef,
  txnIds: readonly number[],
  forces?: readonly number[],
): number[] {
  const states = txnIds.map((txnId) => txnState(handler, txnId));
  if (states.includes(undefined))
    throw new HiveException(`This should never happen for txnIds: [${txnIds.join(", ")}]`);
  if (states.includes("a")) {
    const text = `Write ID allocation failed on ${qualifiedName(table)} as not all input txns in open state`;
    throw new HiveException(`${text}: [${txnIds.join(", ")}] already aborted`);
  }
  const { dbName, tableName } = table;
  if (!handler.capabilities.perTableWriteIds) {
    // There are no write ids yet: the transaction's own id serves for every table.
    for (const txnId of txnIds) {
      handler.sim.emit({ type: "write-id", txnId, database: dbName, table: tableName, writeId: txnId }, handler.name);
    }
    return [...txnIds];
  }
  const known = txnIds.map((txnId) => writeIdOf(handler, table, txnId));
  if (known.every((writeId, index) => writeId !== undefined && (!forces || writeId === forces[index])))
    return known as number[];

  const first = nextWriteId(handler, table);
  const writeIdList = txnIds.map((txnId, index) => {
    const writeId = forces?.[index] ?? first + index;
    mapWriteId(handler, table, txnId, writeId);
    handler.sim.emit({ type: "write-id", txnId, database: dbName, table: tableName, writeId }, handler.name);
    return writeId;
  });
  handler.events.log({ type: "ALLOC_WRITE_ID_EVENT", dbName, tableName, txnIdList: txnIds, writeIdList }, table);
  return writeIdList;
}
