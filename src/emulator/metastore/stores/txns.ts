// The transaction tables that every statement reads and writes. The others are reached by SQL.
import type { Backend } from "../backend/backend.js";
import { type CachedTable, layoutOf } from "../backend/cached-table.js";
import type { Sequence } from "../backend/sequence.js";

export interface TxnRow {
  readonly id: number;
  /** Open or aborted. */
  readonly state: "o" | "a";
  readonly startedMs: number;
  readonly heartbeatMs: number;
  readonly host: string;
  readonly agent: string | undefined;
  readonly type: number;
}

const TXNS = layoutOf<TxnRow>("TXNS", "id", {
  id: "TXN_ID",
  state: "TXN_STATE",
  startedMs: "TXN_STARTED",
  heartbeatMs: "TXN_LAST_HEARTBEAT",
  host: "TXN_HOST",
  agent: "TXN_AGENT_INFO",
  type: "TXN_TYPE",
});

interface MinHistoryRow {
  readonly txnId: number;
  readonly minOpenTxnId: number;
}

const MIN_HISTORY_LEVEL = layoutOf<MinHistoryRow>("MIN_HISTORY_LEVEL", "txnId", {
  txnId: "MHL_TXNID",
  minOpenTxnId: "MHL_MIN_OPEN_TXNID",
});

export interface LockRow {
  /** Of the request, which may have several rows. */
  readonly id: number;
  readonly intId: number;
  readonly txnId: number;
  readonly dbName: string;
  readonly tableName: string | undefined;
  readonly partition: string | undefined;
  /** Waiting or acquired. */
  readonly state: "w" | "a";
  readonly type: "r" | "w" | "e";
  readonly host: string;
  readonly agent: string | undefined;
  readonly heartbeatMs: number;
  readonly acquiredMs: number | undefined;
  readonly blockerId: number | undefined;
  readonly blockerIntId: number | undefined;
}

const HIVE_LOCKS = layoutOf<LockRow>("HIVE_LOCKS", "id", {
  id: "HL_LOCK_EXT_ID",
  intId: "HL_LOCK_INT_ID",
  txnId: "HL_TXNID",
  dbName: "HL_DB",
  tableName: "HL_TABLE",
  partition: "HL_PARTITION",
  state: "HL_LOCK_STATE",
  type: "HL_LOCK_TYPE",
  host: "HL_HOST",
  agent: "HL_AGENT_INFO",
  heartbeatMs: "HL_LAST_HEARTBEAT",
  acquiredMs: "HL_ACQUIRED_AT",
  blockerId: "HL_BLOCKEDBY_EXT_ID",
  blockerIntId: "HL_BLOCKEDBY_INT_ID",
});

interface ReplayedRow {
  readonly policy: string;
  readonly sourceTxnId: number;
  readonly txnId: number;
}

const REPL_TXN_MAP = layoutOf<ReplayedRow>(
  "REPL_TXN_MAP",
  "sourceTxnId",
  {
    policy: "RTM_REPL_POLICY",
    sourceTxnId: "RTM_SRC_TXN_ID",
    txnId: "RTM_TARGET_TXN_ID",
  },
  ({ policy }) => policy,
);

/** Insert, update (INSERT OVERWRITE too) or delete. */
export type OperationType = "i" | "u" | "d";

interface ComponentRow {
  readonly txnId: number;
  readonly dbName: string;
  readonly tableName: string;
  readonly partition: string | undefined;
  readonly operation: OperationType;
  readonly writeId: number;
}

const TXN_COMPONENTS = layoutOf<ComponentRow>(
  "TXN_COMPONENTS",
  "txnId",
  {
    txnId: "TC_TXNID",
    dbName: "TC_DATABASE",
    tableName: "TC_TABLE",
    partition: "TC_PARTITION",
    operation: "TC_OPERATION_TYPE",
    writeId: "TC_WRITEID",
  },
  ({ operation, dbName, tableName, partition }) => `${operation} ${dbName} ${tableName} ${partition ?? ""}`,
);

interface WriteIdRow {
  readonly txnId: number;
  readonly dbName: string;
  readonly tableName: string;
  readonly writeId: number;
}

const TXN_TO_WRITE_ID = layoutOf<WriteIdRow>(
  "TXN_TO_WRITE_ID",
  "txnId",
  { txnId: "T2W_TXNID", dbName: "T2W_DATABASE", tableName: "T2W_TABLE", writeId: "T2W_WRITEID" },
  ({ dbName, tableName, writeId }) => `${dbName} ${tableName} ${writeId}`,
);

interface NextWriteIdRow {
  readonly dbName: string;
  readonly tableName: string;
  readonly next: number;
}

const NEXT_WRITE_ID = layoutOf<NextWriteIdRow>(
  "NEXT_WRITE_ID",
  "tableName",
  {
    dbName: "NWI_DATABASE",
    tableName: "NWI_TABLE",
    next: "NWI_NEXT",
  },
  ({ dbName }) => dbName,
);

export class TxnStore {
  /** Hear of each row that enters COMPLETED_TXN_COMPONENTS, or with `undefined` that rows were dropped or renamed. */
  readonly completedObservers: ((row?: Pick<ComponentRow, "dbName" | "tableName" | "partition">) => void)[] = [];
  readonly txnIds: Sequence;
  readonly lockIds: Sequence;
  readonly txns: CachedTable<TxnRow>;
  readonly minHistory: CachedTable<MinHistoryRow>;
  readonly locks: CachedTable<LockRow>;
  readonly replayed: CachedTable<ReplayedRow>;
  readonly components: CachedTable<ComponentRow>;
  readonly writeIds: CachedTable<WriteIdRow>;
  readonly nextWriteIds: CachedTable<NextWriteIdRow>;

  constructor(backend: Backend) {
    this.txnIds = backend.sequence({
      table: "NEXT_TXN_ID",
      select: "SELECT NTXN_NEXT FROM NEXT_TXN_ID",
      update: "UPDATE NEXT_TXN_ID SET NTXN_NEXT = ?",
    });
    this.lockIds = backend.sequence({
      table: "NEXT_LOCK_ID",
      select: "SELECT NL_NEXT FROM NEXT_LOCK_ID",
      update: "UPDATE NEXT_LOCK_ID SET NL_NEXT = ?",
    });
    this.txns = backend.cachedTable(TXNS);
    this.minHistory = backend.cachedTable(MIN_HISTORY_LEVEL);
    this.locks = backend.cachedTable(HIVE_LOCKS);
    this.replayed = backend.cachedTable(REPL_TXN_MAP);
    this.components = backend.cachedTable(TXN_COMPONENTS);
    this.writeIds = backend.cachedTable(TXN_TO_WRITE_ID);
    this.nextWriteIds = backend.cachedTable(NEXT_WRITE_ID);
  }
}
