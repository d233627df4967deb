// The `diff` step on live servers, through HiveQL alone.
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import { quoteName } from "../../emulator/values/quote-name.js";
import { type Result, textResult } from "../../emulator/values/result.js";
import type { DifferenceKind } from "../../invariants/snapshot/difference.js";
import { neitherExists, type Sides } from "../../scenario/steps/diff.js";
import type { LiveServer } from "../live-server.js";
import { type ComparedTable, compareDefinitions } from "./compare-definitions.js";
import { type DatabaseDefinition, isReplica, lacksProperty, parseDatabase } from "./database-definition.js";
import { parseDefinition } from "./table-definition.js";

interface LiveDatabase extends DatabaseDefinition {
  readonly server: LiveServer;
  readonly name: string;
  readonly tables: readonly string[];
  /** Where its managed tables may lie. */
  readonly directories: readonly string[];
}

export async function diffDatabases(sides: Sides, from: LiveServer, to: LiveServer): Promise<Result> {
  const [source, copy] = [await describeDatabase(from, sides.database), await describeDatabase(to, sides.into)];
  if (!source && !copy) throw neitherExists(sides);
  const rows: string[][] = [];
  for (const table of [...new Set([...(source?.tables ?? []), ...(copy?.tables ?? [])])].sort()) {
    let kind: DifferenceKind | undefined;
    if (!source?.tables.includes(table)) kind = "extra";
    else if (!copy?.tables.includes(table)) kind = "missing";
    else kind = await compareTables(table, source, copy);
    if (kind) rows.push([table, kind]);
  }
  // As in the emulator, a database that is on one side only is named only if none of its tables is.
  if (source && copy ? lacksProperty(source, copy) : rows.length === 0) rows.push([sides.into, "database"]);
  return textResult(["table", "difference"], rows);
}

async function describeDatabase(server: LiveServer, name: string): Promise<LiveDatabase | undefined> {
  if (!(await server.databases()).has(name)) return undefined;
  const tables = await server.tables(name);
  const definition = parseDatabase(await server.ask(`DESCRIBE DATABASE EXTENDED ${quoteName(name)}`));
  // Some builds give a database its external directory as its location, and keep managed tables in the warehouse.
  const inWarehouses = (await server.warehouses()).map((root) => (name === "default" ? root : `${root}/${name}.db`));
  return { ...definition, server, name, tables, directories: [...definition.locations, ...inWarehouses] };
}

async function compareTables(
  table: string,
  source: LiveDatabase,
  copy: LiveDatabase,
): Promise<DifferenceKind | undefined> {
  const nameIn = ({ name }: LiveDatabase): string => `${quoteName(name)}.${quoteName(table)}`;
  const ask = async (database: LiveDatabase, verb: string): Promise<Result["rows"]> =>
    (await database.server.ask(`${verb} ${nameIn(database)}`)).rows;
  const differ = async (verb: string): Promise<boolean> =>
    bagOf(await ask(source, verb)) !== bagOf(await ask(copy, verb));
  const describe = async (database: LiveDatabase): Promise<ComparedTable & { readonly columns: string }> => {
    const lines = await database.server.askTrimmed(`DESCRIBE ${nameIn(database)}`);
    return {
      ...parseDefinition(await ask(database, "DESCRIBE FORMATTED")),
      columns: JSON.stringify(lines.map(([name, type]) => [name, type])),
      comments: JSON.stringify(lines.map(([, , comment]) => comment)),
      isReplica: isReplica(database),
      databaseDirectories: database.directories,
    };
  };

  const [expected, actual] = [await describe(source), await describe(copy)];
  if (expected.columns !== actual.columns) return "columns";
  // A view has no rows of its own, and its copy may still read the source's database.
  if (kindOf(expected) !== "view" && kindOf(actual) !== "view") {
    const isPartitioned = expected.columns.includes('"# Partition Information"');
    if (isPartitioned && (await differ("SHOW PARTITIONS"))) return "partitions";
    if (await differ("SELECT * FROM")) return "rows";
  }
  return compareDefinitions(expected, actual);
}

/** The same text for the same rows in any order. */
function bagOf(rows: Result["rows"]): string {
  return rows
    .map((row) => JSON.stringify(row))
    .sort()
    .join();
}
