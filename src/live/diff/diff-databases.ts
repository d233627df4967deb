// `diff` through HiveQL alone.
import { type Result, textResult } from "../../emulator/values/result.js";
import type { DifferenceKind } from "../../invariants/snapshot/difference.js";
import { quoteName } from "../../replicator/policy/statements.js";
import { neitherExists, type Sides } from "../../scenario/steps/diff.js";
import type { LiveServer } from "../live-server.js";

interface Side {
  readonly server: LiveServer;
  readonly database: string;
}

export async function diffDatabases(sides: Sides, from: LiveServer, to: LiveServer): Promise<Result> {
  const source = { server: from, database: sides.database };
  const copy = { server: to, database: sides.into };
  const [expected, actual] = [await tablesOf(source), await tablesOf(copy)];
  if (!expected && !actual) throw neitherExists(sides);
  const rows: string[][] = [];
  for (const table of [...new Set([...(expected ?? []), ...(actual ?? [])])].sort()) {
    let kind: DifferenceKind | undefined = expected?.includes(table) ? "missing" : "extra";
    if (expected?.includes(table) && actual?.includes(table)) kind = await compare(table, source, copy);
    if (kind) rows.push([table, kind]);
  }
  return textResult(["table", "difference"], rows);
}

async function tablesOf({ server, database }: Side): Promise<string[] | undefined> {
  return (await server.databases()).has(database) ? server.list(`SHOW TABLES IN ${quoteName(database)}`) : undefined;
}

async function compare(table: string, source: Side, copy: Side): Promise<DifferenceKind | undefined> {
  const ask = async ({ server, database }: Side, verb: string): Promise<Result["rows"]> =>
    (await server.ask(`${verb} ${quoteName(database)}.${quoteName(table)}`)).rows;
  const differ = async (verb: string): Promise<boolean> =>
    bagOf(await ask(source, verb)) !== bagOf(await ask(copy, verb));
  const columnsOf = async (side: Side): Promise<string> =>
    JSON.stringify((await ask(side, "DESCRIBE")).map(([name, type]) => [name?.trim(), type?.trim()]));

  const columns = await columnsOf(source);
  if (columns !== (await columnsOf(copy))) return "columns";
  // A view has no rows of its own, and its copy may still read the source's database.
  if ((await source.server.list(`SHOW VIEWS IN ${quoteName(source.database)}`)).includes(table)) return undefined;
  if (columns.includes('"# Partition Information"') && (await differ("SHOW PARTITIONS"))) return "partitions";
  return (await differ("SELECT * FROM")) ? "rows" : undefined;
}

function bagOf(rows: Result["rows"]): string {
  return rows
    .map((row) => JSON.stringify(row))
    .sort()
    .join();
}
