// TXN_WRITE_NOTIFICATION_LOG: the files that each transaction wrote. They take no event id, and a
// dump attaches them to the transaction's COMMIT_TXN.
import type { Backend } from "../backend/backend.js";
import { type CachedTable, jsonColumn, layoutOf } from "../backend/cached-table.js";
import { modelSequence, type Sequence } from "../backend/sequence.js";
import type { Partition, Table } from "../objects/objects.js";

export interface LoggedWrite {
  readonly writeId: number;
  readonly table: Table;
  readonly partition?: Partition;
  /** Each is `uri#checksum#cmroot#subdir`. */
  readonly files: readonly string[];
}

export interface WriteRow {
  readonly id: number;
  readonly txnId: number;
  readonly writeId: number;
  readonly dbName: string;
  readonly tableName: string;
  readonly partitionName: string;
  readonly table: Table;
  readonly partition: Partition | undefined;
  readonly files: readonly string[];
  readonly timeSeconds: number;
}

const ROW_IDS = modelSequence("MTxnWriteNotificationLog");

const LAYOUT = layoutOf<WriteRow>(
  "TXN_WRITE_NOTIFICATION_LOG",
  "txnId",
  {
    id: "WNL_ID",
    txnId: "WNL_TXNID",
    writeId: "WNL_WRITEID",
    dbName: "WNL_DATABASE",
    tableName: "WNL_TABLE",
    partitionName: "WNL_PARTITION",
    table: jsonColumn("WNL_TABLE_OBJ"),
    partition: jsonColumn("WNL_PARTITION_OBJ"),
    // Hive joins the entries with a character that partition names escape. Other names may hold it too.
    files: {
      name: "WNL_FILES",
      write: (files) => files.map((file) => file.replaceAll("]", "]]")).join("]"),
      read: (cell) => (String(cell).match(/(?:[^\]]|\]\])+/g) ?? []).map((file) => file.replaceAll("]]", "]")),
    },
    timeSeconds: "WNL_EVENT_TIME",
  },
  ({ dbName, tableName, partitionName }) => `${dbName} ${tableName} ${partitionName}`,
);

export class WriteLog {
  readonly ids: Sequence;
  readonly rows: CachedTable<WriteRow>;

  constructor(backend: Backend) {
    this.ids = backend.sequence(ROW_IDS);
    this.rows = backend.cachedTable(LAYOUT);
  }
}
