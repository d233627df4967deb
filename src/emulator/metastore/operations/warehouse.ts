// Where things lie by default.

import { isHidden } from "../../hdfs/paths.js";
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

export function defaultTableLocation(metastore: Metastore, database: Database, table: Table): string {
  const isExternal = table.tableType === "EXTERNAL_TABLE";
  return `${(isExternal && externalDatabaseLocation(metastore, database.name)) || database.locationUri}/${table.tableName}`;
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
