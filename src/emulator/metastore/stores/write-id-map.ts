// TXN_TO_WRITE_ID. Every statement needs the write ids of the transactions that have not committed, and there may be
// thousands, so a write updates the cached sets of those and does not evict them.
import { IdSet } from "../../../collections/id-set.js";
import type { Backend } from "../backend/backend.js";
import type { BackendTable, Filter } from "../backend/backend-table.js";
import type { CacheRegion } from "../backend/cache.js";
import type { RowOf } from "../backend/table-definition.js";
import type { TableRef } from "../objects/objects.js";
import { type Uncommitted, type UncommittedState, withState } from "../objects/valid-write-ids.js";
import { TXN_TO_WRITE_ID } from "../schema/txn-tables.js";

/**
 * Holds a write id that was open in a bootstrap's snapshot, until its allocation is replayed.
 * Without that the id counts as committed, and a compaction in between buries its delta.
 */
export const RESERVED_TXN_ID = -1;

type Mapping = RowOf<typeof TXN_TO_WRITE_ID>;

const OF_TABLE = "T2W_DATABASE = ? AND T2W_TABLE = ?";
const UNCOMMITTED = `SELECT T2W_WRITEID, iif(T2W_TXNID = ${RESERVED_TXN_ID}, 'o', TXN_STATE) AS state
  FROM TXN_TO_WRITE_ID LEFT JOIN TXNS ON TXN_ID = T2W_TXNID WHERE ${OF_TABLE} AND state IN ('o', 'a')`;

function keyOf({ dbName, tableName }: TableRef): string {
  return `${dbName}\0${tableName}`;
}

export class WriteIdMap {
  readonly ofTxn: (txnId: number) => readonly Mapping[];
  private readonly rows: BackendTable<Mapping>;
  private readonly byTable: CacheRegion<string, Uncommitted>;

  constructor(
    backend: Backend,
    private readonly stateOfTxn: (txnId: number) => UncommittedState | undefined,
  ) {
    this.rows = backend.table(TXN_TO_WRITE_ID);
    this.ofTxn = this.rows.cachedBy("txnId");
    this.byTable = backend.cache.region((key: string) => {
      const rows = backend.all<[number, UncommittedState]>(UNCOMMITTED, ...key.split("\0"));
      const idsIn = (wanted: string): IdSet =>
        IdSet.from(rows.filter(([, state]) => state === wanted).map(([id]) => id));
      return { open: idsIn("o"), aborted: idsIn("a") };
    });
  }

  /** The table's write ids whose transactions are open or aborted now. A reserved id is open. */
  uncommitted(table: TableRef): Uncommitted {
    return this.byTable.get(keyOf(table));
  }

  /** Replaces any row of that write id. */
  set({ dbName, tableName }: TableRef, writeId: number, txnId: number): void {
    const key = { dbName, tableName, writeId };
    this.rows.delete(key);
    this.rows.insert({ ...key, txnId });
    this.mark(key, txnId === RESERVED_TXN_ID ? "o" : this.stateOfTxn(txnId));
  }

  delete(filter: Filter<Mapping>): void {
    const rows = this.rows.where(filter);
    this.rows.delete(filter);
    for (const row of rows) this.mark(row, undefined);
  }

  /** All the transactions below `txnId` must have committed. Tells how many rows it deleted. */
  deleteCommitted(txnId: number): number {
    return this.rows.deleteIf("T2W_TXNID > ? AND T2W_TXNID < ?", RESERVED_TXN_ID, txnId);
  }

  move(from: TableRef, to: TableRef): void {
    this.rows.update(from, to);
    for (const table of [from, to]) this.byTable.evict(keyOf(table));
  }

  /** Call it when a transaction has entered TXNS, changed its state or left. */
  txnChanged(txnId: number): void {
    for (const row of this.ofTxn(txnId)) this.mark(row, this.stateOfTxn(txnId));
  }

  private mark(row: Omit<Mapping, "txnId">, state: UncommittedState | undefined): void {
    const key = keyOf(row);
    this.byTable.set(key, withState(this.byTable.get(key), row.writeId, state));
  }
}
