// Hive's HiveAlterHandler, for tables.

import { isWithin } from "../../hdfs/paths.js";
import { HiveException } from "../../values/errors.js";
import { isManaged, isReplicationSource, isTransactional, isTranslated, LAST_DDL_TIME } from "../objects/kinds.js";
import {
  type Partition,
  qualifiedName,
  type Table,
  type TableRef,
  withLocation,
  withParameters,
} from "../objects/objects.js";
import { asStale } from "../objects/statistics-accuracy.js";
import { moveTxnRecords } from "../txn/table-records.js";
import { recycle } from "./change-management.js";
import { assertRenameAllowed, requireDatabase } from "./databases.js";
import type { Metastore } from "./metastore.js";
import { followAlter } from "./statistics.js";
import { assertValidTableName, refuseProtectMode, requireTable } from "./tables.js";
import { defaultTableLocation } from "./warehouse.js";

export function alterFailure(reason: string): HiveException {
  return new HiveException(`Unable to alter table. ${reason}`);
}

/** A copy of a table or partition whose last DDL time is now. */
export function touched<T extends Table | Partition>(metastore: Metastore, object: T): T {
  return withParameters(object, { [LAST_DDL_TIME]: String(metastore.nowSeconds) });
}

/** What ALTER TABLE leaves on the table or partition that it changes. */
export function alteredBy<T extends Table | Partition>(metastore: Metastore, user: string, object: T): T {
  const now = String(metastore.nowSeconds);
  return withParameters(object, { [LAST_DDL_TIME]: now, last_modified_by: user, last_modified_time: now });
}

/** For a table or any of its partitions: an ALTER event lists no files, so a replica would keep the old ones. */
export function assertRelocatable(metastore: Metastore, table: Table): void {
  if (!isManaged(table) || !isReplicationSource(requireDatabase(metastore, table.dbName))) return;
  throw alterFailure(
    `Cannot change location of a managed table ${qualifiedName(table)} as the database is a source of replication.`,
  );
}

/** No event could carry these changes to a replica. */
export function assertReplicable(metastore: Metastore, before: Table, after: Table): void {
  if (!isReplicationSource(requireDatabase(metastore, before.dbName))) return;
  const reason = "as the database is a source of replication";
  if (before.sd.location !== after.sd.location) assertRelocatable(metastore, before);
  // Its files are in no write log, so a replica would get the table without them.
  if (before.tableType === "EXTERNAL_TABLE" && isTransactional(after)) {
    throw alterFailure(`${qualifiedName(before)} cannot be declared transactional because it's an external table.`);
  }
  if (metastore.conf.flag("hive.strict.managed.tables")) return;
  if (before.tableType !== after.tableType) {
    throw alterFailure(`Table type cannot be changed from ${before.tableType} to ${after.tableType} ${reason}.`);
  }
  if (isTransactional(after) && !isTransactional(before)) {
    throw alterFailure(`A non-Acid table cannot be converted to an Acid table ${reason}.`);
  }
}

/** Replaces a table's definition, under the same name. It checks nothing: a user's ALTER calls `assertReplicable` first. */
export function alterTable(metastore: Metastore, wanted: Table, isTruncateOp = false, writeId?: number): void {
  const tableObjBefore = requireTable(metastore, wanted);
  refuseProtectMode(metastore, wanted);
  const converts = isTransactional(wanted) && !isTransactional(tableObjBefore);
  const tableObjAfter = followAlter(metastore, tableObjBefore, tableObjBefore, converts ? asStale(wanted) : wanted);
  metastore.catalog.tables.update(tableObjBefore, tableObjAfter);
  metastore.events.log({ type: "ALTER_TABLE", tableObjBefore, tableObjAfter, isTruncateOp, writeId }, tableObjAfter);
}

/** Sets some parameters, and removes those that are `undefined`. */
export function setTableParameters(
  metastore: Metastore,
  ref: TableRef,
  changes: Readonly<Record<string, string | undefined>>,
): void {
  alterTable(metastore, withParameters(requireTable(metastore, ref), changes));
}

/** In Hive 4 a translated table moves to its new name's default location, from wherever it is. */
export function followsRenames({ capabilities }: Metastore, table: Table): boolean {
  return capabilities.transformsTables && isTranslated(table);
}

/** A managed table at its default location takes its directory along. */
export function renameTable(metastore: Metastore, from: TableRef, to: TableRef, user = "hive"): void {
  const { catalog } = metastore;
  const tableObjBefore = requireTable(metastore, from);
  const [oldDatabase, newDatabase] = [requireDatabase(metastore, from.dbName), requireDatabase(metastore, to.dbName)];
  assertValidTableName(to.tableName);
  for (const dbName of new Set([from.dbName, to.dbName])) assertRenameAllowed(metastore, dbName, "Table");
  if (catalog.tables.get(to)) throw alterFailure(`new table ${qualifiedName(to)} already exists`);

  let tableObjAfter = alteredBy(metastore, user, { ...tableObjBefore, dbName: to.dbName, tableName: to.tableName });
  const oldLocation = tableObjBefore.sd.location;
  const keepsLocation =
    metastore.capabilities.renameKeepsOwnLocation &&
    oldLocation !== defaultTableLocation(metastore, oldDatabase, tableObjBefore);
  if ((isManaged(tableObjBefore) && !keepsLocation) || followsRenames(metastore, tableObjBefore)) {
    if (from.dbName !== to.dbName && (isReplicationSource(oldDatabase) || isReplicationSource(newDatabase))) {
      throw alterFailure("Cannot move a table into or out of a database that is a source of replication.");
    }
    tableObjAfter = withLocation(tableObjAfter, defaultTableLocation(metastore, newDatabase, tableObjAfter));
    moveData(metastore, tableObjBefore, tableObjAfter.sd.location);
  }
  catalog.tables.update(from, tableObjAfter);
  for (const holder of [tableObjAfter, ...catalog.partitions.list(tableObjAfter)])
    catalog.columnStatistics.followRename(tableObjAfter, holder);
  if (isTransactional(tableObjAfter)) moveTxnRecords(metastore, from, to);
  metastore.events.log({ type: "ALTER_TABLE", tableObjBefore, tableObjAfter, isTruncateOp: false }, tableObjAfter);
}

/** Moves a table's directory, and repoints the partitions inside it. The table itself is the caller's to repoint. */
export function moveData(metastore: Metastore, table: Table, newLocation: string, keepCopies = recycle): void {
  const { hdfs, catalog } = metastore;
  const oldLocation = table.sd.location;
  if (hdfs.exists(newLocation)) throw alterFailure(`New location for this table already exists : ${newLocation}`);
  // Earlier events name the files by their old paths.
  keepCopies(metastore, table, oldLocation, "copy");
  if (hdfs.exists(oldLocation)) hdfs.rename(oldLocation, newLocation);
  for (const partition of catalog.partitions.list(table)) {
    const { location } = partition.sd;
    if (!isWithin(location, oldLocation)) continue;
    catalog.partitions.update(table, withLocation(partition, newLocation + location.slice(oldLocation.length)));
  }
}
