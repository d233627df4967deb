// Where things lie by default.
import type { Cluster } from "../../cluster/cluster.js";
import { isHidden } from "../../hdfs/paths.js";
import { isTransactional } from "../objects/kinds.js";
import type { Database, Table } from "../objects/objects.js";
import { encodeFileEntry } from "./change-management.js";

function below(cluster: Cluster, root: string, dbName: string): string {
  return cluster.hdfs.qualify(dbName === "default" ? root : `${root}/${dbName}.db`);
}

export function defaultDatabaseLocation(cluster: Cluster, dbName: string): string {
  return below(cluster, cluster.conf.text("hive.metastore.warehouse.dir"), dbName);
}

export function defaultTableLocation(cluster: Cluster, database: Database, table: Table): string {
  const externalRoot = cluster.conf.text("hive.metastore.warehouse.external.dir");
  const external = table.tableType === "EXTERNAL_TABLE" && externalRoot !== "";
  return `${external ? below(cluster, externalRoot, database.name) : database.locationUri}/${table.tableName}`;
}

/** Whether the metastore can see the location at all. A table may be declared on S3, or on a NameNode that is not here. */
export function isReachable(cluster: Cluster, location: string): boolean {
  return location !== "" && cluster.hdfs.knows(location);
}

/** What CREATE_TABLE and ADD_PARTITION list. A transactional table's files travel with its commits instead. */
export function filesForEvent(cluster: Cluster, table: Table, location: string): string[] {
  if (!cluster.events.enabled || isTransactional(table) || !isReachable(cluster, location)) return [];
  return cluster.hdfs
    .listIfExists(location)
    .filter((status) => !status.isDirectory && !isHidden(status.name))
    .map(({ name }) => encodeFileEntry(cluster, { uri: `${location}/${name}`, relativePath: name }));
}
