import { HiveException } from "../../values/errors.js";
import { type Database, withParameters } from "../objects/objects.js";
import { BOOTSTRAP_DUMP_STATE } from "../objects/repl-parameters.js";
import type { Metastore } from "./metastore.js";
import { defaultDatabaseLocation, isReachable } from "./warehouse.js";

export function requireDatabase(metastore: Metastore, name: string): Database {
  const database = metastore.catalog.databases.get(name);
  if (!database) throw new HiveException(`Database does not exist: ${name}`, 10072);
  return database;
}

/** It is there from the start, so no event tells of it. */
export function createDefaultDatabase(metastore: Metastore): void {
  const locationUri = defaultDatabaseLocation(metastore, "default");
  metastore.hdfs.mkdirs(locationUri);
  const owner = { ownerName: "public", ownerType: "ROLE" };
  const description = "Default Hive database";
  metastore.catalog.databases.insert({ name: "default", description, locationUri, ...owner, parameters: {} });
}

/** An empty `locationUri` means the default. */
export function createDatabase(metastore: Metastore, wanted: Database): void {
  const { name } = wanted;
  if (!/^\w+$/.test(name))
    throw new HiveException(`InvalidObjectException(message:${name} is not a valid database name)`);
  if (metastore.catalog.databases.get(name)) throw new HiveException(`Database ${name} already exists`);
  const dbObj = {
    ...wanted,
    locationUri: metastore.hdfs.qualify(wanted.locationUri || defaultDatabaseLocation(metastore, name)),
  };
  if (isReachable(metastore, dbObj.locationUri)) metastore.hdfs.mkdirs(dbObj.locationUri);
  metastore.catalog.databases.insert(dbObj);
  metastore.events.log({ type: "CREATE_DATABASE", dbObj }, { dbName: name });
}

export function alterDatabase(metastore: Metastore, dbObjAfter: Database): void {
  const dbObjBefore = requireDatabase(metastore, dbObjAfter.name);
  metastore.catalog.databases.update(dbObjAfter);
  metastore.events.log({ type: "ALTER_DATABASE", dbObjBefore, dbObjAfter }, { dbName: dbObjAfter.name });
}

/** Sets some parameters, and removes those that are `undefined`. */
export function setDatabaseParameters(
  metastore: Metastore,
  name: string,
  changes: Readonly<Record<string, string | undefined>>,
): void {
  alterDatabase(metastore, withParameters(requireDatabase(metastore, name), changes));
}

/** A bootstrap lists tables and partitions by name, so it would lose one that is renamed meanwhile. */
export function assertRenameAllowed(metastore: Metastore, dbName: string, what: "Table" | "Partition"): void {
  const dumps = [...metastore.renameGuards.values()].filter(
    ({ owner, dbNames }) => owner.alive && dbNames.includes(dbName),
  );
  if (dumps.length > 0 && dumps.every(({ listing }) => listing !== dbName))
    metastore.departs(
      "rename-guard-set-late",
      `let a ${what.toLowerCase()} of ${dbName} be renamed while a dump was running`,
    );
  const { parameters } = requireDatabase(metastore, dbName);
  const guards = Object.keys(parameters).filter(
    (key) => key.startsWith(BOOTSTRAP_DUMP_STATE) && parameters[key] === "ACTIVE",
  );
  if (guards.length === 0) return;
  const isDumping = guards.some((key) => metastore.renameGuards.get(key)?.owner.alive);
  const effect = `refused a rename in ${dbName} for the guard of a dump that has ended`;
  if (!isDumping && !metastore.departs("dead-dump-blocks-renames", effect)) return;
  if (!metastore.departs("HIVE-17183", `let a ${what.toLowerCase()} of ${dbName} be renamed during a bootstrap dump`)) {
    throw new HiveException(`Rename ${what}: Not allowed as bootstrap dump in progress`);
  }
}
