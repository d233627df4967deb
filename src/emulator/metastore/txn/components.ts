// What each transaction wrote. An aborted transaction stays in TXNS, and its files stay hidden,
// only for as long as it has a component.

import type { RowOf } from "../backend/table-definition.js";
import type { TableRef } from "../objects/objects.js";
import { COMPLETED_TXN_COMPONENTS, type OperationType, TXN_COMPONENTS, WRITE_SET } from "../schema/txn-tables.js";
import type { TxnHandler } from "./txn-handler.js";

export type { OperationType };

type ComponentRow = RowOf<typeof TXN_COMPONENTS>;

export interface Component {
  readonly table: TableRef;
  /** The partition's name, if the table has any. */
  readonly partition?: string;
  readonly operation: OperationType;
  readonly writeId: number;
}

export function recordComponent({ backend }: TxnHandler, txnId: number, component: Component): void {
  const { table, partition, operation, writeId } = component;
  const components = backend.table(TXN_COMPONENTS);
  const identity = { txnId, dbName: table.dbName, tableName: table.tableName, partition, operation };
  if (!components.has(identity)) components.insert({ ...identity, writeId });
}

export function hasComponents({ backend }: TxnHandler, txnId: number): boolean {
  return backend.table(TXN_COMPONENTS).has({ txnId });
}

export function componentsOf({ backend }: TxnHandler, txnId: number): ComponentRow[] {
  return backend.table(TXN_COMPONENTS).where({ txnId });
}

const FIND_WINNER = `WHERE WS_DATABASE = ? AND WS_TABLE = ? AND WS_PARTITION IS ? AND WS_COMMIT_ID >= ?
  AND 'u' IN (?, WS_OPERATION_TYPE) LIMIT 1`;

/** Enters a transaction's updates and deletes in WRITE_SET, or tells with whom they conflict. */
export function findWriteConflict(
  { backend }: TxnHandler,
  components: readonly ComponentRow[],
  commitId: number,
): string | undefined {
  const writeSet = backend.table(WRITE_SET);
  const changes = components.filter(({ operation }) => operation !== "i");
  for (const { txnId, dbName, tableName, partition, operation } of changes) {
    const [winner] = writeSet.select(FIND_WINNER, dbName, tableName, partition ?? null, txnId, operation);
    if (!winner) continue;
    const resource = `${dbName}/${tableName}${partition === undefined ? "" : `/${partition}`}`;
    return `Aborting [txnid:${txnId},${commitId}] due to a write conflict on ${resource} committed by [txnid:${winner.txnId},${winner.commitId}] ${operation}/${winner.operation}`;
  }
  for (const change of changes) writeSet.insert({ ...change, commitId });
  return undefined;
}

/** Removes what committed before this transaction began, and so can conflict with no later one. */
export function trimWriteSet({ backend }: TxnHandler, txnId: number): void {
  backend.table(WRITE_SET).deleteIf("WS_COMMIT_ID < ?", txnId);
}

/** Moves a committing transaction's components to COMPLETED_TXN_COMPONENTS. */
export function completeComponents(handler: TxnHandler, txnId: number, components: readonly ComponentRow[]): void {
  const { backend, txnStore, sim } = handler;
  const timestamp = new Date(sim.nowMs).toISOString().slice(0, 19).replace("T", " ");
  for (const row of components) {
    backend
      .table(COMPLETED_TXN_COMPONENTS)
      .insert({ ...row, timestamp, updatesOrDeletes: row.operation === "i" ? "N" : "Y" });
    for (const observer of txnStore.completedObservers) observer(row);
  }
  backend.table(TXN_COMPONENTS).delete({ txnId });
}
