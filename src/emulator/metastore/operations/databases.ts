import type { Cluster } from "../../cluster/cluster.js";
import { HiveException } from "../../values/errors.js";
import { BOOTSTRAP_DUMP_STATE, isReplicationSource } from "../objects/kinds.js";
import { type Database, withFields, withParameters } from "../objects/objects.js";
import { abortReplayedTxns, replPolicyOf } from "../txn/replayed.js";
import { forgetTxnRecords } from "../txn/table-records.js";
import { dropFunction } from "./functions.js";
import { dropTable } from "./tables.js";
import { defaultDatabaseLocation, isReachable } from "./warehouse.js";

export function requireDatabase(cluster: Cluster, name: string): Database {
  const database = cluster.catalog.databases.get(name);
  if (!database) throw new HiveException(`Database does not exist: ${name}`, 10072);
  return database;
}

/** It is there from the start, so no event tells of it. */
export function createDefaultDatabase(cluster: Cluster): void {
  const locationUri = defaultDatabaseLocation(cluster, "default");
  cluster.hdfs.mkdirs(locationUri);
  const owner = { ownerName: "public", ownerType: "ROLE" };
  const description = "Default Hive database";
  cluster.catalog.databases.insert({ name: "default", description, locationUri, ...owner, parameters: {} });
}

/** An empty `locationUri` means the default. */
export function createDatabase(cluster: Cluster, wanted: Database): void {
  const { name } = wanted;
  if (!/^\w+$/.test(name))
    throw new HiveException(`InvalidObjectException(message:${name} is not a valid database name)`);
  if (cluster.catalog.databases.get(name)) throw new HiveException(`Database ${name} already exists`);
  const dbObj = withFields(wanted, {
    locationUri: cluster.hdfs.qualify(wanted.locationUri || defaultDatabaseLocation(cluster, name)),
  });
  if (isReachable(cluster, dbObj.locationUri)) cluster.hdfs.mkdirs(dbObj.locationUri);
  cluster.catalog.databases.insert(dbObj);
  cluster.events.log({ type: "CREATE_DATABASE", dbObj }, { dbName: name });
}

export function alterDatabase(cluster: Cluster, dbObjAfter: Database): void {
  const dbObjBefore = requireDatabase(cluster, dbObjAfter.name);
  cluster.catalog.databases.update(dbObjAfter);
  cluster.events.log({ type: "ALTER_DATABASE", dbObjBefore, dbObjAfter }, { dbName: dbObjAfter.name });
}

/** Sets some parameters, and removes those that are `undefined`. */
export function setDatabaseParameters(
  cluster: Cluster,
  name: string,
  changes: Readonly<Record<string, string | undefined>>,
): void {
  alterDatabase(cluster, withParameters(requireDatabase(cluster, name), changes));
}

export function dropDatabase(cluster: Cluster, name: string, cascade: boolean): void {
  const { catalog } = cluster;
  const dbObj = requireDatabase(cluster, name);
  // Hive's client drops the tables before the metastore is asked, so a refusal below comes too late for them.
  if (cascade) for (const table of catalog.tables.list(name)) dropTable(cluster, table, { purge: false });
  if (name === "default")
    throw new HiveException("MetaException(message:Can not drop default database in catalog hive)");
  if (isReplicationSource(dbObj)) {
    throw new HiveException(
      "InvalidOperationException(message:can not drop a database which is a source of replication)",
    );
  }
  const tables = catalog.tables.list(name);
  const functions = catalog.functions.list(name);
  if (!cascade && tables.length + functions.length > 0) {
    const what = tables.length > 0 ? "tables" : "functions";
    throw new HiveException(
      `InvalidOperationException(message:Database ${name} is not empty. One or more ${what} exist.)`,
    );
  }
  for (const { functionName } of functions) dropFunction(cluster, name, functionName);
  // Hive leaves these open for ever, where they would block the next bootstrap of this cluster.
  abortReplayedTxns(cluster, replPolicyOf(name));
  forgetTxnRecords(cluster, { dbName: name });
  if (isReachable(cluster, dbObj.locationUri)) cluster.hdfs.trash(dbObj.locationUri);
  catalog.databases.delete(name);
  cluster.events.log({ type: "DROP_DATABASE", dbObj }, { dbName: name });
}

/** A bootstrap lists tables and partitions by name, so it would lose one that is renamed meanwhile. */
export function assertRenameAllowed(cluster: Cluster, dbName: string, what: "Table" | "Partition"): void {
  const guards = Object.keys(requireDatabase(cluster, dbName).parameters).filter((key) =>
    key.startsWith(BOOTSTRAP_DUMP_STATE),
  );
  if (!guards.some((key) => cluster.renameGuards.get(key)?.alive)) return;
  if (!cluster.departs("HIVE-17183", `let a ${what.toLowerCase()} of ${dbName} be renamed during a bootstrap dump`)) {
    throw new HiveException(`Rename ${what}: Not allowed as bootstrap dump in progress`);
  }
}
