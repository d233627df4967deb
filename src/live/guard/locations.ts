// Asks a server where its databases, tables and partitions keep their files.
import { splitUri } from "../../emulator/hdfs/paths.js";
import { DEFAULT_PARTITION, unescapePathName } from "../../emulator/metastore/objects/partition-names.js";
import { quoteName } from "../../emulator/values/quote-name.js";
import { quoteText } from "../../replicator/policy/statements.js";
import { Refusal } from "../errors.js";
import { orUndefined } from "../hive-connection.js";
import type { LiveServer } from "../live-server.js";

/** Each table and partition costs one DESCRIBE. */
const MAX_DESCRIBED = 5000;

export interface TableLocations {
  /** The table's name, quoted and with its database. */
  readonly name: string;
  /** Empty for a view. */
  readonly location: string;
  readonly isExternal: boolean;
  /** Whether dropping the table deletes its files. */
  readonly ownsFiles: boolean;
  readonly partitions: readonly string[];
}

export interface OccupiedDirectory {
  /** A database, table or partition, for a message. */
  readonly by: string;
  readonly location: string;
}

/** The server's `fs.defaultFS`. If the server hides that setting, the location of the database `default` shows it. */
export async function defaultFileSystem(server: LiveServer): Promise<string> {
  const told = await server.setting("fs.defaultFS");
  if (told) return told;
  const [fileSystem, path] = splitUri((await orUndefined(databaseLocation(server, "default"))) ?? "");
  if ((await server.warehouses()).includes(path)) return fileSystem;
  throw new Refusal(`needs fs.defaultFS, which ${server.name} does not tell`);
}

export async function databaseLocation(server: LiveServer, database: string): Promise<string> {
  return (await server.ask(`DESCRIBE DATABASE ${quoteName(database)}`)).rows[0]?.[2] ?? "";
}

export async function describeTable(server: LiveServer, database: string, table: string): Promise<TableLocations> {
  const name = `${quoteName(database)}.${quoteName(table)}`;
  const rows = await server.askTrimmed(`DESCRIBE FORMATTED ${name}`);
  const location = field(rows, "Location:");
  const isExternal = field(rows, "Table Type:") === "EXTERNAL_TABLE";
  const purges = rows.some(([, key, value]) => key === "external.table.purge" && value?.toLowerCase() === "true");
  const isPartitioned = location !== "" && rows.some(([label]) => label === "# Partition Information");
  const partitions = isPartitioned ? await server.list(`SHOW PARTITIONS ${name}`) : [];
  return { name, location, isExternal, ownsFiles: location !== "" && (!isExternal || purges), partitions };
}

export async function partitionLocation(server: LiveServer, table: TableLocations, partition: string): Promise<string> {
  // A partition of NULLs cannot be named if its key is no string.
  if (partition.includes(DEFAULT_PARTITION)) return `${table.location}/${partition}`;
  const spec = partition.split("/").map((pair) => {
    const [key = "", value = ""] = pair.split("=").map(unescapePathName);
    return `${quoteName(key)}=${quoteText(value)}`;
  });
  const rows = await server.askTrimmed(`DESCRIBE FORMATTED ${table.name} PARTITION (${spec.join(", ")})`);
  return field(rows, "Location:");
}

/** The directories of these databases themselves. What the account may not describe is left out. */
export async function databaseDirectories(
  server: LiveServer,
  databases: readonly string[],
): Promise<OccupiedDirectory[]> {
  const found: OccupiedDirectory[] = [];
  for (const database of databases) {
    const location = await orUndefined(databaseLocation(server, database));
    if (location) found.push({ by: `the database ${database} on ${server.name}`, location });
  }
  return found;
}

/** The directories of these databases, their tables and partitions. What the account may not describe is left out. */
export async function occupiedDirectories(
  server: LiveServer,
  databases: readonly string[],
): Promise<OccupiedDirectory[]> {
  const found = await databaseDirectories(server, databases);
  const add = (name: string, location: string | undefined): void => {
    if (location) found.push({ by: `${name} on ${server.name}`, location });
  };
  let count = 0;
  const counted = (names: readonly string[] = []): readonly string[] => {
    count += names.length;
    if (count <= MAX_DESCRIBED) return names;
    throw new Refusal(
      `names a path that may be another table's, and ${server.name} has more than ${MAX_DESCRIBED} tables and partitions to ask. Use a path inside the warehouse directory of one of the run's databases`,
    );
  };
  const tables: [database: string, name: string][] = [];
  for (const database of databases) {
    for (const name of counted(await orUndefined(server.tables(database)))) tables.push([database, name]);
  }
  for (const [database, name] of tables) {
    const table = await orUndefined(describeTable(server, database, name));
    if (!table) continue;
    add(`${database}.${name}`, table.location);
    for (const partition of counted(table.partitions)) {
      add(`${database}.${name} (${partition})`, await orUndefined(partitionLocation(server, table, partition)));
    }
  }
  return found;
}

/** Takes the last row with the label, since the table's columns are listed first and may have any name. */
function field(rows: readonly string[][], label: string): string {
  return rows.findLast(([first]) => first === label)?.[1] ?? "";
}
