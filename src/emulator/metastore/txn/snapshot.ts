import type { AcidFormatName } from "../../versions/profile.js";
import { qualifiedName, type TableRef } from "../objects/objects.js";
import { changedIds, stateIn, type TxnSnapshot, ValidWriteIds, withState } from "../objects/valid-write-ids.js";
import type { TxnHandler } from "./txn-handler.js";
import { nextTxnId } from "./txns.js";
import { isOfTable, nextWriteId } from "./write-ids.js";

export type { TxnSnapshot };

/** What a transaction sees, its own writes included. Without one: what a new reader would see. */
export function takeSnapshot(handler: TxnHandler, txnId?: number): TxnSnapshot {
  const below = txnId ?? nextTxnId(handler);
  const { open, aborted } = handler.txnStore.txns.uncommitted;
  return { highWatermark: txnId ?? below - 1, open: open.upTo(below - 1), aborted: aborted.upTo(below - 1) };
}

/** The snapshot as a list of transaction ids. */
export function validTxnIds({ highWatermark, open, aborted }: TxnSnapshot, acidFormat?: AcidFormatName): ValidWriteIds {
  return new ValidWriteIds(highWatermark, open, aborted, acidFormat);
}

const HIGHEST_MAPPED = `SELECT T2W_WRITEID FROM TXN_TO_WRITE_ID
  WHERE T2W_DATABASE = ? AND T2W_TABLE = ? AND +T2W_TXNID BETWEEN 1 AND ? ORDER BY T2W_WRITEID DESC LIMIT 1`;

/** Hive's high-water mark: the highest write id that is still mapped to a transaction up to `txnId`, or else the last one given out. */
function mappedHighWatermark(handler: TxnHandler, table: TableRef, txnId: number): number {
  const highest = handler.backend.value<number>(HIGHEST_MAPPED, table.dbName, table.tableName, txnId);
  return highest ?? nextWriteId(handler, table) - 1;
}

/** Call it when a table's mapped write ids may have come to end below its counter. */
export function traceHiddenWriteIds(handler: TxnHandler, table: TableRef): void {
  const highWatermark = mappedHighWatermark(handler, table, nextTxnId(handler));
  if (highWatermark >= nextWriteId(handler, table) - 1) return;
  const effect = `hid the write ids of ${qualifiedName(table)} above ${highWatermark}`;
  if (!handler.departs("rows-hidden-above-aborted-write", effect)) return;
  for (const observer of handler.txnStore.writeIdObservers) observer(table);
}

const LATER_IDS = `SELECT T2W_WRITEID FROM TXN_TO_WRITE_ID INDEXED BY TBL_TO_TXN_ID_IDX
  WHERE T2W_TXNID > ? AND T2W_DATABASE = ? AND T2W_TABLE = ?`;

/** The table's write ids whose transactions began after the snapshot. */
function laterWriteIds(handler: TxnHandler, table: TableRef, { highWatermark }: TxnSnapshot): Set<number> {
  const hasLater = nextTxnId(handler) > highWatermark + 1;
  return new Set(
    hasLater ? handler.backend.column<number>(LATER_IDS, highWatermark, table.dbName, table.tableName) : [],
  );
}

/**
 * The high-water mark starts from the table's counter, and leaves out only later transactions' ids. The other ids are
 * the table's present ones, corrected for the transactions that have begun or ended since the snapshot.
 */
export function validWriteIds(handler: TxnHandler, table: TableRef, snapshot: TxnSnapshot): ValidWriteIds {
  const { acidFormat, capabilities } = handler.profile;
  if (!capabilities.perTableWriteIds) return validTxnIds(snapshot, acidFormat);
  const { txns, writeIds } = handler.txnStore;
  let ids = writeIds.uncommitted(table);
  for (const txnId of changedIds(snapshot, txns.uncommitted, 0, snapshot.highWatermark)) {
    for (const row of writeIds.ofTxn(txnId))
      if (isOfTable(row, table)) ids = withState(ids, row.writeId, stateIn(snapshot, txnId));
  }
  const later = laterWriteIds(handler, table, snapshot);
  const goesByMapped = handler.has("rows-hidden-above-aborted-write");
  let highWatermark = goesByMapped
    ? mappedHighWatermark(handler, table, snapshot.highWatermark)
    : nextWriteId(handler, table) - 1;
  while (!goesByMapped && later.has(highWatermark)) highWatermark--;
  for (const writeId of later) if (writeId <= highWatermark) ids = withState(ids, writeId, "o");
  const [open, aborted] = [ids.open.upTo(highWatermark), ids.aborted.upTo(highWatermark)];
  return new ValidWriteIds(highWatermark, open, aborted, acidFormat, capabilities.compactsInTxn ? snapshot : undefined);
}
