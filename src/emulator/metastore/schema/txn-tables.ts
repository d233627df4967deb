// The backend tables of transactions, write ids and locks.
import { counter, integer, oneOf, optional, text, withDefault } from "../backend/columns.js";
import { defineTable, extendTable, type RowOf } from "../backend/table-definition.js";

/** Insert, update (INSERT OVERWRITE too) or delete. */
const OPERATION_TYPES = ["i", "u", "d"] as const;
export type OperationType = (typeof OPERATION_TYPES)[number];

/** The columns that name a table, or one of its partitions. */
export function targetColumns(prefix: string) {
  return {
    dbName: text(`${prefix}_DATABASE`),
    tableName: text(`${prefix}_TABLE`),
    partition: optional(text(`${prefix}_PARTITION`)),
  };
}

export const NEXT_TXN_ID = defineTable("NEXT_TXN_ID", { next: counter("NTXN_NEXT") }, { initialRow: "1" });

/** Hive 4 has no such table, as its database numbers the rows of TXNS. This one stands for that database's counter. */
export const HIVESIM_NEXT_TXN_ID = {
  ...defineTable("HIVESIM_NEXT_TXN_ID", { next: counter("NTXN_NEXT") }, { initialRow: "1" }),
  standsFor: NEXT_TXN_ID,
};

/** Hive 4 locks its one row to open or commit a transaction. One thread needs no such lock. */
export const TXN_LOCK_TBL = defineTable("TXN_LOCK_TBL", { lock: integer("TXN_LOCK") }, { initialRow: "1" });

/** It is used only with `metastore.txn.use.minhistorywriteid`, which is refused, so it stays empty. */
export const MIN_HISTORY_WRITE_ID = defineTable("MIN_HISTORY_WRITE_ID", {
  txnId: integer("MH_TXNID"),
  dbName: text("MH_DATABASE"),
  tableName: text("MH_TABLE"),
  writeId: integer("MH_WRITEID"),
});

const HDP_TXNS = defineTable(
  "TXNS",
  {
    id: counter("TXN_ID"),
    /** Open or aborted. */
    state: oneOf("TXN_STATE", ["o", "a"]),
    startedMs: integer("TXN_STARTED"),
    heartbeatMs: integer("TXN_LAST_HEARTBEAT"),
    user: "TXN_USER TEXT DEFAULT 'hive'",
    host: optional(text("TXN_HOST")),
    agent: optional(text("TXN_AGENT_INFO")),
    /** In Hive 4, why it was aborted. */
    metaInfo: optional(text("TXN_META_INFO")),
    heartbeatCount: "TXN_HEARTBEAT_COUNT INTEGER",
    type: withDefault(integer("TXN_TYPE"), "0"),
  },
  { key: ["id"] },
);

/** Hive 4 keeps a committed transaction's row for a few seconds. */
export const TXNS = extendTable(HDP_TXNS, { state: oneOf("TXN_STATE", ["o", "a", "c"]) });
export type TxnRow = RowOf<typeof TXNS>;

export const MIN_HISTORY_LEVEL = defineTable(
  "MIN_HISTORY_LEVEL",
  { txnId: integer("MHL_TXNID"), minOpenTxnId: integer("MHL_MIN_OPEN_TXNID") },
  { key: ["txnId"] },
);

const HDP_COMPONENTS = defineTable(
  "TXN_COMPONENTS",
  {
    txnId: integer("TC_TXNID"),
    ...targetColumns("TC"),
    operation: oneOf("TC_OPERATION_TYPE", OPERATION_TYPES),
    writeId: integer("TC_WRITEID"),
  },
  { indexes: { TC_TXNID_INDEX: ["txnId", "partition"] } },
);

/** In Hive 4 a compaction has a component too, for as long as its output may have to be hidden. */
export const TXN_COMPONENTS = extendTable(HDP_COMPONENTS, {
  operation: oneOf("TC_OPERATION_TYPE", [...OPERATION_TYPES, "c"]),
});

export const COMPLETED_TXN_COMPONENTS = defineTable(
  "COMPLETED_TXN_COMPONENTS",
  {
    txnId: integer("CTC_TXNID"),
    ...targetColumns("CTC"),
    timestamp: optional(text("CTC_TIMESTAMP")),
    writeId: optional(integer("CTC_WRITEID")),
    updatesOrDeletes: optional(text("CTC_UPDATE_DELETE")),
  },
  { indexes: { COMPLETED_TXN_COMPONENTS_INDEX: ["dbName", "tableName", "partition"] } },
);

export const TXN_TO_WRITE_ID = defineTable(
  "TXN_TO_WRITE_ID",
  {
    txnId: integer("T2W_TXNID"),
    dbName: text("T2W_DATABASE"),
    tableName: text("T2W_TABLE"),
    writeId: integer("T2W_WRITEID"),
  },
  { key: ["dbName", "tableName", "writeId"], indexes: { TBL_TO_TXN_ID_IDX: ["txnId"] } },
);

export const NEXT_WRITE_ID = defineTable(
  "NEXT_WRITE_ID",
  { dbName: text("NWI_DATABASE"), tableName: text("NWI_TABLE"), next: counter("NWI_NEXT") },
  { key: ["dbName", "tableName"], indexes: { NEXT_WRITE_ID_IDX: ["tableName"] } },
);

export const WRITE_SET = defineTable(
  "WRITE_SET",
  {
    ...targetColumns("WS"),
    txnId: integer("WS_TXNID"),
    commitId: integer("WS_COMMIT_ID"),
    operation: oneOf("WS_OPERATION_TYPE", OPERATION_TYPES),
  },
  { indexes: { WRITE_SET_INDEX: ["dbName", "tableName", "partition", "commitId"] } },
);

export const NEXT_LOCK_ID = defineTable("NEXT_LOCK_ID", { next: counter("NL_NEXT") }, { initialRow: "1" });

/** The id of a statement that has locks but no transaction, as most have under ACID version 1. */
export const NO_TXN = 0;

const HDP_LOCKS = defineTable(
  "HIVE_LOCKS",
  {
    /** Of the request, which may have several rows. */
    id: integer("HL_LOCK_EXT_ID"),
    intId: integer("HL_LOCK_INT_ID"),
    txnId: integer("HL_TXNID"),
    dbName: text("HL_DB"),
    tableName: optional(text("HL_TABLE")),
    partition: optional(text("HL_PARTITION")),
    /** Waiting or acquired. */
    state: oneOf("HL_LOCK_STATE", ["w", "a"]),
    type: oneOf("HL_LOCK_TYPE", ["r", "w", "e"]),
    heartbeatMs: withDefault(integer("HL_LAST_HEARTBEAT"), "0"),
    acquiredMs: optional(integer("HL_ACQUIRED_AT")),
    user: "HL_USER TEXT DEFAULT 'hive'",
    host: optional(text("HL_HOST")),
    heartbeatCount: "HL_HEARTBEAT_COUNT INTEGER",
    agent: optional(text("HL_AGENT_INFO")),
    blockerId: optional(integer("HL_BLOCKEDBY_EXT_ID")),
    blockerIntId: optional(integer("HL_BLOCKEDBY_INT_ID")),
  },
  {
    key: ["id", "intId"],
    indexes: { HL_TXNID_INDEX: ["txnId", "agent"], HL_RESOURCE_INDEX: ["dbName", "tableName", "type"] },
  },
);

export const HIVE_LOCKS = extendTable(HDP_LOCKS, { type: oneOf("HL_LOCK_TYPE", ["r", "w", "x", "e"]) });
export type LockRow = RowOf<typeof HIVE_LOCKS>;

export const REPL_TXN_MAP = defineTable(
  "REPL_TXN_MAP",
  { policy: text("RTM_REPL_POLICY"), sourceTxnId: integer("RTM_SRC_TXN_ID"), txnId: integer("RTM_TARGET_TXN_ID") },
  { key: ["policy", "sourceTxnId"], indexes: { RTM_TARGET_INDEX: ["txnId"] } },
);

/** Hive's daemons lock a row of it to exclude each other. One thread needs no such lock, so it stays empty. */
export const AUX_TABLE = defineTable(
  "AUX_TABLE",
  { name: text("MT_KEY1"), number: integer("MT_KEY2"), comment: "MT_COMMENT TEXT" },
  { key: ["name", "number"] },
);
