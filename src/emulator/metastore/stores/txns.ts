// The tables of transactions, write ids, locks and compactions. Only the calls in `txn/` and `operations/` write them.
import { IdSet } from "../../../collections/id-set.js";
import type { Backend } from "../backend/backend.js";
import type { BackendTable } from "../backend/backend-table.js";
import type { CacheRegion } from "../backend/cache.js";
import { Sequence } from "../backend/sequence.js";
import type { RowOf } from "../backend/table-definition.js";
import type { TableRef } from "../objects/objects.js";
import { stateIn, type Uncommitted, type UncommittedState, withState } from "../objects/valid-write-ids.js";
import { COMPACTION_QUEUE, COMPLETED_COMPACTIONS, NEXT_COMPACTION_QUEUE_ID } from "../schema/compaction-tables.js";
import { TXN_WRITE_NOTIFICATION_LOG } from "../schema/event-tables.js";
import {
  HIVE_LOCKS,
  type LockRow,
  MIN_HISTORY_LEVEL,
  NEXT_LOCK_ID,
  NEXT_TXN_ID,
  NEXT_WRITE_ID,
  type TXN_COMPONENTS,
  TXNS,
  type TxnRow,
  WRITE_SET,
} from "../schema/txn-tables.js";
import { type ModelSequence, modelSequence } from "./model-sequence.js";
import { WriteIdMap } from "./write-id-map.js";

/** TXNS, without its committed rows. Every statement writes it and needs all its ids, so a write updates the cached rows and does not evict them. */
class TxnTable {
  private readonly rows: BackendTable<TxnRow>;
  private readonly byId: CacheRegion<void, Map<number, TxnRow>>;
  private readonly ids: CacheRegion<void, Uncommitted>;

  constructor(
    backend: Backend,
    private readonly onStateChange: (id: number) => void,
  ) {
    this.rows = backend.table(TXNS);
    this.byId = backend.cache.region(
      () => new Map(this.rows.select("WHERE TXN_STATE <> 'c' ORDER BY TXN_ID").map((row) => [row.id, row])),
    );
    const idsIn = (wanted: UncommittedState): IdSet =>
      IdSet.from(this.all().flatMap(({ id, state }) => (state === wanted ? id : [])));
    this.ids = backend.cache.region(() => ({ open: idsIn("o"), aborted: idsIn("a") }));
  }

  get uncommitted(): Uncommitted {
    return this.ids.get();
  }

  get(id: number): TxnRow | undefined {
    return this.byId.get().get(id);
  }

  /** By id. */
  all(): TxnRow[] {
    return [...this.byId.get().values()];
  }

  /** Its id must be the highest. */
  insert(row: TxnRow): void {
    this.rows.insert(row);
    this.byId.get().set(row.id, row);
    this.setState(row.id, row.state);
  }

  update(id: number, changes: Partial<Pick<TxnRow, "state" | "heartbeatMs" | "metaInfo">>): void {
    const before = this.get(id);
    if (!before) return;
    this.rows.update({ id }, changes);
    this.byId.get().set(id, { ...before, ...changes });
    if (changes.state) this.setState(id, changes.state);
  }

  /** Leaves the row for a cleaner. */
  markCommitted(id: number): void {
    this.rows.update({ id }, { state: "c" });
    this.setState(id, "c");
  }

  delete(id: number): void {
    this.rows.delete({ id });
    this.setState(id, "c");
  }

  private setState(id: number, state: TxnRow["state"]): void {
    if (state === "c") this.byId.get().delete(id);
    this.ids.set(undefined, withState(this.uncommitted, id, state === "c" ? undefined : state));
    this.onStateChange(id);
  }
}

type ComponentTarget = Pick<RowOf<typeof TXN_COMPONENTS>, "dbName" | "tableName" | "partition">;

/** The sequences, and the cached reads. The rest is read and written through `backend.table`. */
export class TxnStore {
  /** Hear of each row that enters COMPLETED_TXN_COMPONENTS, or with `undefined` that rows were renamed. */
  readonly completedObservers: ((row?: ComponentTarget) => void)[] = [];
  /** Hear of each table whose write ids have come to mean something else, with no event to tell of it. */
  readonly writeIdObservers: ((table: TableRef) => void)[] = [];
  /** Whether `hive.max.open.txns` was reached, and the count has not fallen far enough since. Hive keeps it in memory. */
  hasTooManyOpenTxns = false;
  readonly txnIds: Sequence;
  readonly lockIds: Sequence;
  readonly compactionIds: Sequence;
  readonly writeLogIds: ModelSequence;
  readonly txns: TxnTable;
  readonly writeIds: WriteIdMap;
  /** In the order of their requests. */
  readonly allLocks: () => readonly LockRow[];
  /** Of the tables with this name, in any database. */
  readonly nextWriteIds: (tableName: string) => readonly RowOf<typeof NEXT_WRITE_ID>[];
  /** Each move of the clock asks these. */
  readonly oldestWriteLogSeconds: () => number | undefined;
  readonly oldestWriteSetCommitId: () => number | undefined;
  readonly isCompactionQueueEmpty: () => boolean;

  constructor(backend: Backend) {
    this.txnIds = new Sequence(backend, NEXT_TXN_ID, {}, [
      [TXNS, "id"],
      [MIN_HISTORY_LEVEL, "txnId"],
    ]);
    this.lockIds = new Sequence(backend, NEXT_LOCK_ID, {}, [[HIVE_LOCKS, "id"]]);
    this.compactionIds = new Sequence(backend, NEXT_COMPACTION_QUEUE_ID, {}, [
      [COMPACTION_QUEUE, "id"],
      [COMPLETED_COMPACTIONS, "id"],
    ]);
    this.writeLogIds = modelSequence(backend, "MTxnWriteNotificationLog", [[TXN_WRITE_NOTIFICATION_LOG, "id"]]);
    this.txns = new TxnTable(backend, (id) => this.writeIds.txnChanged(id));
    this.writeIds = new WriteIdMap(backend, (id) => stateIn(this.txns.uncommitted, id));
    const [locks, writeSet, queue] = [
      backend.table(HIVE_LOCKS),
      backend.table(WRITE_SET),
      backend.table(COMPACTION_QUEUE),
    ];
    const writeLog = backend.table(TXN_WRITE_NOTIFICATION_LOG);
    this.oldestWriteLogSeconds = writeLog.cached(() => writeLog.extreme("min", "timeSeconds"));
    this.allLocks = locks.cached(() => locks.where());
    this.nextWriteIds = backend.table(NEXT_WRITE_ID).cachedBy("tableName");
    this.oldestWriteSetCommitId = writeSet.cached(() => writeSet.extreme("min", "commitId"));
    this.isCompactionQueueEmpty = queue.cached(() => !queue.has({}));
  }
}
