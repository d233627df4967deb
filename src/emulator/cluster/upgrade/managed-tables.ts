// Hive's HiveStrictManagedMigration: gives each plain managed table a kind that HDP 3 allows, and
// moves what stays managed into the new warehouse.

import { kindOf } from "../../metastore/objects/kinds.js";
import { type Database, type Table, withLocation } from "../../metastore/objects/objects.js";
import { alterTable, moveData } from "../../metastore/operations/alter-table.js";
import { alterDatabase, requireDatabase } from "../../metastore/operations/databases.js";
import { requirePartition } from "../../metastore/operations/partitions.js";
import { requireTable } from "../../metastore/operations/tables.js";
import {
  defaultDatabaseLocation,
  externalDatabaseLocation,
  isReachable,
} from "../../metastore/operations/warehouse.js";
import { FIRST_WRITE_ID_AFTER_CONVERSION, raiseNextWriteId } from "../../metastore/txn/write-ids.js";
import { asKind, migratedKind } from "../../storage/migration.js";
import { isException } from "../../values/failures.js";
import type { Cluster } from "../cluster.js";
import { keepCopies } from "./keep-copies.js";
import { dataDirectories, renameOriginalFiles } from "./original-files.js";

const HIVE = "hive";

/** A directory that is missing, or on a NameNode that is not part of the run, is taken to be Hive's. */
function isOwnedByHive(cluster: Cluster, location: string): boolean {
  if (!location.startsWith("hdfs:")) return false;
  return !isReachable(cluster, location) || (cluster.inspector.stat(location)?.owner ?? HIVE) === HIVE;
}

function convert(cluster: Cluster, table: Table): void {
  const directories = [table.sd.location, ...dataDirectories(cluster, table)];
  const kind = migratedKind(
    table,
    directories.every((location) => isOwnedByHive(cluster, location)),
  );
  if (kind === "full-acid") {
    renameOriginalFiles(cluster, table);
    raiseNextWriteId(cluster, table, FIRST_WRITE_ID_AFTER_CONVERSION);
  }
  alterTable(cluster, asKind(table, kind));
  cluster.sim.emit({ type: "converted", database: table.dbName, table: table.tableName, kind }, cluster.name);
}

function move(cluster: Cluster, table: Table, to: string): void {
  const partitions = cluster.catalog.partitions.list(table);
  moveData(cluster, table, to, keepCopies);
  const tableObj = withLocation(table, to);
  alterTable(cluster, tableObj);
  for (const partitionObjBefore of partitions) {
    const partitionObjAfter = requirePartition(cluster, tableObj, partitionObjBefore.values);
    if (partitionObjAfter.sd.location === partitionObjBefore.sd.location) continue;
    cluster.events.log(
      { type: "ALTER_PARTITION", tableObj, partitionObjBefore, partitionObjAfter, isTruncateOp: false },
      tableObj,
    );
  }
  cluster.sim.emit({ type: "moved", database: table.dbName, table: table.tableName, to }, cluster.name);
}

function giveToHive(cluster: Cluster, uri: string): void {
  const { hdfs } = cluster;
  const status = isReachable(cluster, uri) ? hdfs.stat(uri) : undefined;
  if (!status) return;
  if (status.owner !== HIVE) hdfs.setAttributes(uri, { owner: HIVE });
  if (status.isDirectory) for (const { name } of hdfs.list(uri)) giveToHive(cluster, `${uri}/${name}`);
}

function makeExternalDirectory(cluster: Cluster, { name, ownerName, ownerType }: Database): void {
  const uri = externalDatabaseLocation(cluster, name);
  if (uri === undefined || !isReachable(cluster, uri) || cluster.hdfs.exists(uri)) return;
  cluster.hdfs.mkdirs(uri);
  cluster.hdfs.setAttributes(uri, { owner: (ownerType === "USER" && ownerName) || HIVE });
}

/** `oldDefault` is where the old version put a database of this name. A table that fails stays as far as it got. */
export function migrateDatabase(cluster: Cluster, dbName: string, oldDefault: string): void {
  const database = requireDatabase(cluster, dbName);
  const newDefault = defaultDatabaseLocation(cluster, dbName);
  const moves = database.locationUri === oldDefault && newDefault !== oldDefault;
  makeExternalDirectory(cluster, database);
  let hasFailed = false;
  for (const before of cluster.catalog.tables.list(dbName)) {
    const { tableName } = before;
    try {
      if (kindOf(before) === "managed") convert(cluster, before);
      const table = requireTable(cluster, before);
      if (table.tableType !== "MANAGED_TABLE") continue;
      for (const uri of new Set([table.sd.location, ...dataDirectories(cluster, table)])) giveToHive(cluster, uri);
      if (moves && table.sd.location === `${oldDefault}/${tableName}`)
        move(cluster, table, `${newDefault}/${tableName}`);
    } catch (error) {
      if (!isException(error)) throw error;
      hasFailed = true;
      const failure = { database: dbName, table: tableName, reason: error.message };
      cluster.sim.emit({ type: "migration-failed", ...failure }, cluster.name);
    }
  }
  if (!moves || hasFailed || cluster.hdfs.stat(newDefault)?.isDirectory === false) return;
  cluster.hdfs.mkdirs(newDefault);
  alterDatabase(cluster, { ...database, locationUri: newDefault });
}
