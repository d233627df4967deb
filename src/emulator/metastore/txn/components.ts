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
  if (!components.has(identity)) components.insert({ writeId, ...identity });
}

/** Removes the component that stood for a transaction's dynamic partitions. */
export function forgetTableComponent({ backend }: TxnHandler, txnId: number, { dbName, tableName }: TableRef): void {
  backend.table(TXN_COMPONENTS).delete({ txnId, dbName, tableName, partition: undefined });
}

export function hasComponents({ backend }: TxnHandler, txnId: number): boolean {
  return backend.table(TXN_COMPONENTS).has({ txnId });
}

export function componentsOf({ backend }: TxnHandler, txnId: number): ComponentRow[] {
  return backend.table(TXN_COMPONENTS).where({ txnId });
}

/** Whether a transaction that overlaps this one has committed an update or a delete of the table or partition. */
export function hasOverlappingUpdate(
  { backend }: TxnHandler,
  txnId: number,
  { dbName, tableName }: TableRef,
  partition: string | undefined,
): boolean {
  const clauses =
    "WHERE WS_DATABASE = ?1 AND WS_TABLE = ?2 AND (?3 IS NULL OR WS_PARTITION = ?3) AND WS_COMMIT_ID >= ?4";
  return backend.table(WRITE_SET).select(clauses, dbName, tableName, partition ?? null, txnId).length > 0;
}

const FIND_WINNER = `WHERE WS_DATABASE = ? AND WS_TABLE = ? AND WS_PARTITION IS ? AND WS_COMMIT_ID >= ?
  AND 'u' IN (?, WS_OPERATION_TYPE)`;

/** Enters a transaction's updates and deletes in WRITE_SET, or tells with whom they conflict. `hasSeen` excuses a winner. */
export function findWriteConflict(
  { backend }: TxnHandler,
  components: readonly ComponentRow[],
  commitId: number,
  hasSeen: (txnId: number) => boolean = () => false,
): string | undefined {
  const writeSet = backend.table(WRITE_SET);
  const changes = components.flatMap(({ operation, ...row }) =>
    operation === "u" || operation === "d" ? [{ ...row, operation }] : [],
  );
  for (const { txnId, dbName, tableName, partition, operation } of changes) {
    const overlapping = writeSet.select(FIND_WINNER, dbName, tableName, partition ?? null, txnId, operation);
    const winner = overlapping.find((other) => !hasSeen(other.txnId));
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

/** As CTC_TIMESTAMP has it. */
export function timestampOf(timeMs: number): string {
  return new Date(timeMs).toISOString().slice(0, 19).replace("T", " ");
}

/** Moves a committing transaction's components to COMPLETED_TXN_COMPONENTS. */
export function completeComponents(handler: TxnHandler, txnId: number, components: readonly ComponentRow[]): void {
  const { backend, txnStore, sim } = handler;
  const timestamp = timestampOf(sim.nowMs);
  for (const row of components) {
    const updatesOrDeletes = row.operation === "i" ? "N" : "Y";
    backend.table(COMPLETED_TXN_COMPONENTS).insert({ timestamp, updatesOrDeletes, ...row });
    for (const observer of txnStore.completedObservers) observer(row);
  }
  backend.table(TXN_COMPONENTS).delete({ txnId });
}
