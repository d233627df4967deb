import { partitionName } from "../../../metastore/objects/partition-names.js";
import { LOCK_TYPES } from "../../../metastore/txn/locks.js";
import type { Result } from "../../../values/result.js";
import type { Compiler } from "../../compiler.js";
import type { HiveServer } from "../../hive-server.js";
import { fullSpecValues } from "../partition-specs.js";
import { resolveTable } from "../resolve.js";
import { listing, showing } from "./listing.js";

type BackendRow = (string | number | null)[];

function withHeader(
  { capabilities }: HiveServer,
  columns: string,
  header: string,
  rows: readonly BackendRow[],
): Result {
  const body = rows.map((row) => row.map((value) => (value === null ? null : String(value))));
  if (!capabilities.showsHeaderRows) return listing(columns.split(","), body);
  return { ...listing(columns.split(","), [header.split(","), ...body]), headerRows: 1 };
}

export const compileShowTransactions: Compiler<"show-transactions"> = ({ server }) => {
  const rows = server.backend.all<BackendRow>(`SELECT TXN_ID, iif(TXN_STATE = 'o', 'OPEN', 'ABORTED'), TXN_STARTED,
    TXN_LAST_HEARTBEAT, TXN_USER, TXN_HOST FROM TXNS WHERE TXN_STATE <> 'c' ORDER BY 1`);
  const header = "Transaction ID,Transaction State,Started Time,Last Heartbeat Time,User,Hostname";
  return showing(withHeader(server, "txnid,state,startedtime,lastheartbeattime,user,host", header, rows));
};

const SELECT_LOCKS = `SELECT HL_LOCK_EXT_ID || '.' || HL_LOCK_INT_ID, HL_DB, HL_TABLE, HL_PARTITION,
    iif(HL_LOCK_STATE = 'a', 'ACQUIRED', 'WAITING'), coalesce(HL_BLOCKEDBY_EXT_ID || '.' || HL_BLOCKEDBY_INT_ID, ''),
    CASE HL_LOCK_TYPE ${Object.entries(LOCK_TYPES)
      .map(([name, code]) => `WHEN '${code}' THEN '${name}'`)
      .join(" ")} END,
    HL_TXNID, HL_LAST_HEARTBEAT, HL_ACQUIRED_AT, HL_USER, HL_HOST, HL_AGENT_INFO
  FROM HIVE_LOCKS WHERE (?1 IS NULL OR HL_DB = ?1) AND (?2 IS NULL OR HL_TABLE = ?2) AND (?3 IS NULL OR HL_PARTITION = ?3)
  ORDER BY HL_LOCK_EXT_ID, HL_LOCK_INT_ID`;

export const compileShowLocks: Compiler<"show-locks"> = (context, { database, table: name, partition: spec }) => {
  const table = name && resolveTable(context, name);
  const partition = table && spec && partitionName(table, fullSpecValues(context, table, spec));
  return showing(
    withHeader(
      context.server,
      "lockid,database,table,partition,lock_state,blocked_by,lock_type,transaction_id,last_heartbeat,acquired_at,user,hostname,agent_info",
      "Lock ID,Database,Table,Partition,State,Blocked By,Type,Transaction ID,Last Heartbeat,Acquired At,User,Hostname,Agent Info",
      context.server.backend.all<BackendRow>(SELECT_LOCKS, table?.dbName ?? database, table?.tableName, partition),
    ),
  );
};
