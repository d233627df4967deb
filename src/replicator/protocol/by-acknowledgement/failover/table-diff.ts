// The first load of the way back, on the old source. It changes no rows. It writes into the dump which transactions
// were open when replication stopped, and which tables have changed since.
import { isWithin } from "../../../../emulator/api/hdfs.js";
import {
  isReplicationSource,
  type Metastore,
  type NotificationEvent,
  requireDatabase,
  setDatabaseParameters,
  type TableRef,
} from "../../../../emulator/api/metastore.js";
import { abortTxn, type Transaction, writesOf } from "../../../../emulator/api/txn.js";
import { HiveException } from "../../../../emulator/api/values.js";
import { olderTxns } from "../dump/open-txns.js";
import type { DumpDirectory } from "../series.js";
import { assertStillLogged, eventsAfter, readEventAck } from "./event-ack.js";
import { failbackStartMetrics, isTarget, refuseResume } from "./roles.js";

/** Works back from the transactions that are open now to those that were open before the events. */
function openBefore(events: readonly NotificationEvent[], openNow: readonly number[]): number[] {
  const open = new Set(openNow);
  for (const { message } of events.toReversed()) {
    if (message.type === "COMMIT_TXN" || message.type === "ABORT_TXN") open.add(message.txnid);
    if (message.type === "OPEN_TXN") for (let id = message.fromTxnId; id <= message.toTxnId; id++) open.delete(id);
  }
  return [...open].sort((a, b) => a - b);
}

/** What an event changes without naming it: a renamed table's old name, and the tables that a commit wrote. */
function unnamedTablesOf(target: Metastore, { message }: NotificationEvent): TableRef[] {
  if (message.type === "ALTER_TABLE") return [message.tableObjBefore];
  if (message.type !== "COMMIT_TXN") return [];
  // A write without rows has only its write id, which the new source aborts.
  return [
    ...writesOf(target, message.txnid).map(({ table }) => table),
    ...target.txnStore.writeIds.ofTxn(message.txnid),
  ];
}

function changedTables(target: Metastore, dbName: string, events: readonly NotificationEvent[]): Set<string> {
  const names = new Set(events.flatMap((event) => (event.dbName === dbName && event.tableName) || []));
  for (const { dbName: owner, tableName } of events.flatMap((event) => unnamedTablesOf(target, event))) {
    if (owner !== dbName || names.has(tableName)) continue;
    const effect = `left ${dbName}.${tableName} out of the tables that changed after the failover`;
    if (!target.departs("failback-misses-changes", effect)) names.add(tableName);
  }
  const unnamed = events.find((event) => event.dbName === dbName && /FUNCTION|KEY|CONSTRAINT/.test(event.message.type));
  if (unnamed) target.departs("failback-misses-changes", `did not undo event ${unnamed.id}, ${unnamed.message.type}`);
  return names;
}

/** Hive lists each table's directories and files, and never reads that list. */
function listingOf({ catalog, hdfs }: Metastore, ref: TableRef): string[] {
  const table = catalog.tables.get(ref);
  if (!table?.sd.location) return [];
  const { location } = table.sd;
  const below = (uri: string): string[] =>
    hdfs.listIfExists(uri).flatMap(({ name, isDirectory, length, underConstruction }) => {
      const path = `${uri}/${name}`;
      return isDirectory
        ? [path, ...below(path)]
        : `${path}#${length}#${underConstruction ? null : hdfs.checksum(path)}`;
    });
  const outside = catalog.partitions
    .list(table)
    .flatMap(({ sd }) => (isWithin(sd.location, location) ? [] : sd.location));
  return [location, ...[location, ...outside].flatMap(below)];
}

export function writeTableDiff(
  target: Metastore,
  txn: Transaction | undefined,
  dbName: string,
  directory: DumpDirectory,
): void {
  const { hdfs } = directory;
  const database = requireDatabase(target, dbName);
  refuseResume(database);
  if (isTarget(database)) throw new HiveException("Failover target is already marked as target");
  if (!isReplicationSource(database)) throw new HiveException("Failover target was not source of replication");
  const { onOldSource } = readEventAck(directory);
  assertStillLogged(target, onOldSource);
  if (!directory.has("abortTxns")) {
    const { all, inDatabase } = olderTxns(target, txn, dbName);
    for (const id of inDatabase) abortTxn(target, id, "failback");
    const ids = openBefore(eventsAfter(target, onOldSource), all);
    if (ids.length > 0) directory.write("abortTxns", ids.join("#"));
  }
  if (!directory.has("tableDiffComplete")) {
    const diff = directory.pathOf("tableDiff");
    hdfs.mkdirs(diff);
    for (const tableName of changedTables(target, dbName, eventsAfter(target, onOldSource))) {
      const lines = listingOf(target, { dbName, tableName }).map((line) => `${line}\n`);
      hdfs.write(`${diff}/${tableName}`, `${lines.join("")}\n`);
    }
    hdfs.rename(diff, directory.pathOf("tableDiffComplete"));
  }
  setDatabaseParameters(target, dbName, failbackStartMetrics(database, target.sim.nowMs));
}
