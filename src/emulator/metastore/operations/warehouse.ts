// Where things lie by default.

import { isHidden, isWithin } from "../../hdfs/paths.js";
import { metaException } from "../backend/meta-exception.js";
import { isTransactional } from "../objects/kinds.js";
import type { Database, Table } from "../objects/objects.js";
import { encodeFileEntry } from "./change-management.js";
import type { Metastore } from "./metastore.js";

function below(metastore: Metastore, root: string, dbName: string): string {
  return metastore.hdfs.qualify(dbName === "default" ? root : `${root}/${dbName}.db`);
}

export function defaultDatabaseLocation(metastore: Metastore, dbName: string): string {
  return below(metastore, metastore.conf.text("hive.metastore.warehouse.dir"), dbName);
}

/** Absent if external tables have no warehouse of their own. */
export function externalDatabaseLocation(metastore: Metastore, dbName: string): string | undefined {
  const root = metastore.conf.text("hive.metastore.warehouse.external.dir");
  return root === "" ? undefined : below(metastore, root, dbName);
}

/** The `locationUri` of a database that was given none. */
export function defaultLocationUri(metastore: Metastore, dbName: string): string {
  const external = metastore.capabilities.managedLocations && externalDatabaseLocation(metastore, dbName);
  return external || defaultDatabaseLocation(metastore, dbName);
}

function isInManagedWarehouse({ conf, hdfs }: Metastore, uri: string): boolean {
  return isWithin(uri, hdfs.qualify(conf.text("hive.metastore.warehouse.dir")));
}

/** Where a database's managed tables lie by default. */
export function managedDirectory(metastore: Metastore, database: Database): string {
  if (!metastore.capabilities.managedLocations) return database.locationUri;
  return database.managedLocationUri ?? defaultDatabaseLocation(metastore, database.name);
}

/** Where a database's external tables lie by default. Hive 4 keeps them out of the managed warehouse. */
function externalDirectory(metastore: Metastore, { name, locationUri }: Database): string {
  if (!metastore.capabilities.managedLocations) return externalDatabaseLocation(metastore, name) ?? locationUri;
  return isInManagedWarehouse(metastore, locationUri) ? defaultLocationUri(metastore, name) : locationUri;
}

/** Hive 4's transformDatabase: a client is told of a location in the managed warehouse as the managed one. */
export function asToldToClients(metastore: Metastore, database: Database): Database {
  const { locationUri, name } = database;
  if (!metastore.capabilities.managedLocations || !isInManagedWarehouse(metastore, locationUri)) return database;
  return { ...database, locationUri: defaultLocationUri(metastore, name), managedLocationUri: locationUri };
}

export function defaultTableLocation(metastore: Metastore, database: Database, table: Table): string {
  const directoryOf = table.tableType === "EXTERNAL_TABLE" ? externalDirectory : managedDirectory;
  return `${directoryOf(metastore, database)}/${table.tableName}`;
}

/** Whether the metastore can see the location at all. A table may be declared on S3, or on a NameNode that is not here. */
export function isReachable(metastore: Metastore, location: string): boolean {
  return location !== "" && metastore.hdfs.knows(location);
}

/** What CREATE_TABLE and ADD_PARTITION list. A transactional table's files travel with its commits instead. */
export function filesForEvent(metastore: Metastore, table: Table, location: string): string[] {
  if (!metastore.events.enabled || isTransactional(table) || !isReachable(metastore, location)) return [];
  return metastore.hdfs
    .listIfExists(location)
    .filter((status) => !status.isDirectory && !isHidden(status.name))
    .map(({ name }) => encodeFileEntry(metastore, { uri: `${location}/${name}`, relativePath: name }));
}

function misplacement(metastore: Metastore, { managedLocationUri }: Database, table: Table): string | false {
  const { tableType, tableName, sd } = table;
  const root = metastore.conf.text("hive.metastore.warehouse.dir");
  const isInside = isInManagedWarehouse(metastore, sd.location);
  if (tableType === "EXTERNAL_TABLE") {
    const text = "An external table's location should not be located within managed warehouse root directory";
    const hasOwnRoot = externalDatabaseLocation(metastore, table.dbName) !== undefined;
    return isInside && hasOwnRoot && `${text}, table:${tableName},location:${sd.location},managed warehouse:${root}`;
  }
  if (tableType !== "MANAGED_TABLE") return false;
  if (managedLocationUri !== undefined) {
    const text = "Illegal location for managed table, it has to be within database's managed location";
    return !isWithin(sd.location, managedLocationUri) && text;
  }
  const text =
    "A managed table's location should be located within managed warehouse root directory or within its database's managedLocationUri.";
  return !isInside && `${text} Table ${tableName}'s location is not valid:${sd.location}, managed warehouse:${root}`;
}

/** Hive 4's validateTablePaths, for a location that a statement gives. */
export function assertWellPlaced(metastore: Metastore, database: Database, table: Table): void {
  const problem = metastore.capabilities.transformsTables && misplacement(metastore, database, table);
  if (problem) throw metaException(problem);
}
