// What each transaction wrote. An aborted transaction stays in TXNS, and its files stay hidden,
// only for as long as it has a component.

import type { TableRef } from "../objects/objects.js";
import type { OperationType } from "../stores/txns.js";
import type { TxnHandler } from "./txn-handler.js";

export type { OperationType };

export interface Component {
  readonly table: TableRef;
  /** The partition's name, if the table has any. */
  readonly partition?: string;
  readonly operation: OperationType;
  readonly writeId: number;
}

export function recordComponent({ txnStore: { components } }: TxnHandler, txnId: number, component: Component): void {
  const { table, partition, operation, writeId } = component;
  const { dbName, tableName } = table;
  const row = { txnId, dbName, tableName, partition, operation, writeId };
  components.put(txnId, row, (earlier) => earlier);
}

export function hasComponents({ txnStore }: TxnHandler, txnId: number): boolean {
  return txnStore.components.get(txnId).length > 0;
}

const FIND_WINNER = `SELECT WS_TXNID, WS_COMMIT_ID, WS_OPERATION_TYPE FROM WRITE_SET
  WHERE WS_DATABASE = ? AND WS_TABLE = ? AND WS_PARTITION IS ? AND WS_COMMIT_ID >= ? AND 'u' IN (?, WS_OPERATION_TYPE) LIMIT 1`;

/** Enters the transaction's updates and deletes in WRITE_SET, or tells with whom they conflict. */
export function findWriteConflict(
  { backend, txnStore }: TxnHandler,
  txnId: number,
  commitId: number,
): string | undefined {
  const changes = txnStore.components.get(txnId).filter(({ operation }) => operation !== "i");
  for (const { dbName, tableName, partition, operation } of changes) {
    const [winner] = backend.all<[number, number, string]>(FIND_WINNER, dbName, tableName, partition, txnId, operation);
    if (!winner) continue;
    const [winnerId, winnerCommitId, winnerOperation] = winner;
    const resource = `${dbName}/${tableName}${partition === undefined ? "" : `/${partition}`}`;
    return `Aborting [txnid:${txnId},${commitId}] due to a write conflict on ${resource} committed by [txnid:${winnerId},${winnerCommitId}] ${operation}/${winnerOperation}`;
  }
  for (const { dbName, tableName, partition, operation } of changes) {
    backend.run(
      "INSERT INTO WRITE_SET VALUES (?, ?, ?, ?, ?, ?)",
      dbName,
      tableName,
      partition,
      txnId,
      commitId,
      operation,
    );
  }
  return undefined;
}

/** Moves a committing transaction's components to COMPLETED_TXN_COMPONENTS. */
export function completeComponents({ backend, txnStore, nowSeconds }: TxnHandler, txnId: number): void {
  const sql = "INSERT INTO COMPLETED_TXN_COMPONENTS VALUES (?, ?, ?, ?, datetime(?, 'unixepoch'), ?, ?)";
  for (const row of txnStore.components.get(txnId)) {
    const { dbName, tableName, partition, operation, writeId } = row;
    backend.run(sql, txnId, dbName, tableName, partition, nowSeconds, writeId, operation === "i" ? "N" : "Y");
    for (const observer of txnStore.completedObservers) observer(row);
  }
  txnStore.components.delete(txnId);
}
