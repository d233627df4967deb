// The backend tables of the event log and the write log.
import { type Column, counter, integer, json, optional, text } from "../backend/columns.js";
import { defineTable } from "../backend/table-definition.js";
import type { Partition, Table } from "../objects/objects.js";

export const NOTIFICATION_LOG = defineTable(
  "NOTIFICATION_LOG",
  {
    rowId: optional(integer("NL_ID")),
    id: integer("EVENT_ID"),
    timeSeconds: integer("EVENT_TIME"),
    type: text("EVENT_TYPE"),
    catalog: optional(text("CAT_NAME")),
    dbName: optional(text("DB_NAME")),
    tableName: optional(text("TBL_NAME")),
    message: json<object>("MESSAGE"),
    format: "MESSAGE_FORMAT TEXT DEFAULT 'json-0.2'",
  },
  { key: ["id"], indexes: { EVENT_TIME_INDEX: ["timeSeconds"] } },
);

export const NOTIFICATION_SEQUENCE = defineTable(
  "NOTIFICATION_SEQUENCE",
  { id: "NNI_ID INTEGER DEFAULT 1", next: counter("NEXT_EVENT_ID") },
  { initialRow: "1, 1" },
);

/** Hive joins the entries with a character that partition names escape. Other names may hold it too, so it is doubled there. */
const FILE_LIST: Column<readonly string[]> = {
  ...text("WNL_FILES"),
  encode: (files) => files.map((file) => file.replaceAll("]", "]]")).join("]"),
  decode: (cell) => (String(cell).match(/(?:[^\]]+|\]\])+/g) ?? []).map((file) => file.replaceAll("]]", "]")),
};

/** The files that each transaction wrote. They take no event id, and a dump attaches them to the COMMIT_TXN. */
export const TXN_WRITE_NOTIFICATION_LOG = defineTable(
  "TXN_WRITE_NOTIFICATION_LOG",
  {
    id: integer("WNL_ID"),
    txnId: integer("WNL_TXNID"),
    writeId: integer("WNL_WRITEID"),
    dbName: text("WNL_DATABASE"),
    tableName: text("WNL_TABLE"),
    partitionName: text("WNL_PARTITION"),
    table: json<Table>("WNL_TABLE_OBJ"),
    partition: optional(json<Partition>("WNL_PARTITION_OBJ")),
    files: FILE_LIST,
    timeSeconds: integer("WNL_EVENT_TIME"),
  },
  {
    key: ["id"],
    unique: ["txnId", "dbName", "tableName", "partitionName"],
    indexes: { WNL_EVENT_TIME_INDEX: ["timeSeconds"] },
  },
);
