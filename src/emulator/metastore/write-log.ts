// TXN_WRITE_NOTIFICATION_LOG: the files that each transaction wrote. They take no event id, and a
// dump attaches them to the transaction's COMMIT_TXN.
import type { Cluster } from "../cluster.js";
import type { Partition, Table } from "./objects.js";
import { partitionName } from "./partition-names.js";

export interface LoggedWrite {
  readonly writeId: number;
  readonly table: Table;
  readonly partition?: Partition;
  /** Each is `uri#checksum#cmroot#subdir`. */
  readonly files: readonly string[];
}

export function logWrite(cluster: Cluster, txnId: number, { writeId, table, partition, files }: LoggedWrite): void {
  if (!cluster.events.enabled || cluster.capabilities.acidVersion === 1) return;
  cluster.backend.run(
    `INSERT INTO TXN_WRITE_NOTIFICATION_LOG VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET WNL_TABLE_OBJ = excluded.WNL_TABLE_OBJ, WNL_FILES = WNL_FILES || ']' || excluded.WNL_FILES`,
    txnId,
    writeId,
    table.dbName,
    table.tableName,
    partition ? partitionName(table, partition.values) : "",
    JSON.stringify(table),
    partition && JSON.stringify(partition),
    // Hive joins the entries with a character that partition names escape. Other names may hold it too.
    files.map((file) => file.replaceAll("]", "]]")).join("]"),
    cluster.nowSeconds,
  );
}

export function writesOf(cluster: Cluster, txnId: number): LoggedWrite[] {
  const sql = `SELECT WNL_WRITEID, WNL_TABLE_OBJ, WNL_PARTITION_OBJ, WNL_FILES FROM TXN_WRITE_NOTIFICATION_LOG
    WHERE WNL_TXNID = ? ORDER BY WNL_ID`;
  return cluster.backend
    .all<[number, string, string | null, string]>(sql, txnId)
    .map(([writeId, table, partition, files]) => ({
      writeId,
      table: JSON.parse(table) as Table,
      partition: partition === null ? undefined : (JSON.parse(partition) as Partition),
      files: (files.match(/(?:[^\]]|\]\])+/g) ?? []).map((file) => file.replaceAll("]]", "]")),
    }));
}

/** Hive expires rows by the time of the write, so a slow transaction's commit can arrive empty. Ours age from the commit. */
export function renewWrites(cluster: Cluster, txnId: number): void {
  const sql = "UPDATE TXN_WRITE_NOTIFICATION_LOG SET WNL_EVENT_TIME = ? WHERE WNL_TXNID = ?";
  cluster.backend.run(sql, cluster.nowSeconds, txnId);
}

export function expireWrites(cluster: Cluster, beforeSeconds: number): void {
  cluster.backend.run(
    `DELETE FROM TXN_WRITE_NOTIFICATION_LOG
     WHERE WNL_EVENT_TIME < ? AND WNL_TXNID NOT IN (SELECT TXN_ID FROM TXNS WHERE TXN_STATE = 'o')`,
    beforeSeconds,
  );
}
