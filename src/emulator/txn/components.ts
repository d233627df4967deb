// What each transaction wrote. An aborted transaction stays in TXNS, and its files stay hidden,
// only for as long as it has a component.
import type { Cluster } from "../cluster.js";
import type { TableRef } from "../metastore/objects.js";

/** Insert, update (INSERT OVERWRITE too) or delete. */
export type OperationType = "i" | "u" | "d";

export interface Component {
  readonly table: TableRef;
  /** The partition's name, if the table has any. */
  readonly partition?: string;
  readonly operation: OperationType;
  readonly writeId: number;
}

export function recordComponent({ backend }: Cluster, txnId: number, component: Component): void {
  const { table, partition, operation, writeId } = component;
  backend.run(
    `INSERT INTO TXN_COMPONENTS SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS (SELECT 1 FROM TXN_COMPONENTS
       WHERE TC_TXNID = ?1 AND TC_PARTITION IS ?4 AND TC_DATABASE = ?2 AND TC_TABLE = ?3 AND TC_OPERATION_TYPE = ?5)`,
    txnId,
    table.dbName,
    table.tableName,
    partition,
    operation,
    writeId,
  );
}

export function hasComponents({ backend }: Cluster, txnId: number): boolean {
  return backend.value("SELECT 1 FROM TXN_COMPONENTS WHERE TC_TXNID = ? LIMIT 1", txnId) !== undefined;
}

/** Enters the transaction's updates and deletes in WRITE_SET, or tells with whom they conflict. */
export function findWriteConflict({ backend }: Cluster, txnId: number, commitId: number): string | undefined {
  const entered = backend.change(
    `INSERT INTO WRITE_SET SELECT TC_DATABASE, TC_TABLE, TC_PARTITION, TC_TXNID, ?2, TC_OPERATION_TYPE
     FROM TXN_COMPONENTS WHERE TC_TXNID = ?1 AND TC_OPERATION_TYPE <> 'i'`,
    txnId,
    commitId,
  );
  if (entered === 0) return undefined;
  const [conflict] = backend.all<[string, number, number, string]>(
    `SELECT concat_ws('/', WS_DATABASE, WS_TABLE, WS_PARTITION), WS_TXNID, WS_COMMIT_ID,
       TC_OPERATION_TYPE || '/' || WS_OPERATION_TYPE
     FROM TXN_COMPONENTS JOIN WRITE_SET ON WS_DATABASE = TC_DATABASE AND WS_TABLE = TC_TABLE AND WS_PARTITION IS TC_PARTITION
     WHERE TC_TXNID = ?1 AND WS_TXNID <> ?1 AND WS_COMMIT_ID >= ?1 AND TC_OPERATION_TYPE <> 'i'
       AND 'u' IN (TC_OPERATION_TYPE, WS_OPERATION_TYPE) LIMIT 1`,
    txnId,
  );
  if (!conflict) return undefined;
  backend.run("DELETE FROM WRITE_SET WHERE WS_TXNID = ?", txnId);
  const [resource, winner, winnerCommitId, operations] = conflict;
  return `Aborting [txnid:${txnId},${commitId}] due to a write conflict on ${resource} committed by [txnid:${winner},${winnerCommitId}] ${operations}`;
}

/** Moves a committing transaction's components to COMPLETED_TXN_COMPONENTS. */
export function completeComponents({ backend, nowSeconds }: Cluster, txnId: number): void {
  backend.run(
    `INSERT INTO COMPLETED_TXN_COMPONENTS SELECT TC_TXNID, TC_DATABASE, TC_TABLE, TC_PARTITION,
       datetime(?2, 'unixepoch'), TC_WRITEID, iif(TC_OPERATION_TYPE = 'i', 'N', 'Y') FROM TXN_COMPONENTS WHERE TC_TXNID = ?1`,
    txnId,
    nowSeconds,
  );
  backend.run("DELETE FROM TXN_COMPONENTS WHERE TC_TXNID = ?", txnId);
}
