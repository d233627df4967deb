// What a database holds beside its tables: its own owner and properties, and its functions.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { baseName } from "../../emulator/hdfs/paths.js";
import type { Database, HiveFunction } from "../../emulator/metastore/objects/objects.js";
import { describeProperty, differingProperties } from "./definition.js";

export interface DatabaseObjects {
  readonly database: Database | undefined;
  readonly functions: ReadonlyMap<string, HiveFunction>;
}

export const NO_OBJECTS: DatabaseObjects = { database: undefined, functions: new Map() };

export function objectsOf({ catalog }: Cluster, dbName: string): DatabaseObjects {
  const database = catalog.databases.get(dbName);
  const functions = database ? catalog.functions.list(dbName) : [];
  return { database, functions: new Map(functions.map((each) => [each.functionName, each])) };
}

/** A load merges a database's properties into the replica's, so the copy may have more. It keeps its own location. */
export function databaseMismatch(original: Database | undefined, copy: Database | undefined): string | undefined {
  if (!original || !copy) return original ? "is missing" : copy && "should not be there";
  if (original.ownerName !== copy.ownerName || original.ownerType !== copy.ownerType)
    return `is owned by ${copy.ownerName} instead of ${original.ownerName}`;
  const [key] = differingProperties(original.parameters, copy.parameters);
  return key === undefined ? undefined : describeProperty(key, original.parameters[key], copy.parameters[key]);
}

/** A load copies a function's jars into a directory of its own on `replica`, so only their names are compared. */
export function functionMismatch(
  original: HiveFunction | undefined,
  copy: HiveFunction | undefined,
  replica: Cluster,
): string | undefined {
  if (!original || !copy) return original ? "is missing" : copy && "should not be there";
  if (original.className !== copy.className) return `has the class ${copy.className} instead of ${original.className}`;
  const resourcesOf = ({ resourceUris }: HiveFunction): string =>
    `(${resourceUris.map(({ type, uri }) => `${type} ${baseName(uri)}`).join(", ")})`;
  const [wanted, found] = [resourcesOf(original), resourcesOf(copy)];
  if (wanted !== found) return `has the resources ${found} instead of ${wanted}`;
  const { inspector } = replica;
  const lost = copy.resourceUris.find(({ uri }, index) => {
    const wasCopied = uri !== original.resourceUris[index]?.uri;
    return wasCopied && inspector.knows(uri) && !inspector.exists(uri);
  });
  return lost && `has lost its file ${lost.uri}`;
}
