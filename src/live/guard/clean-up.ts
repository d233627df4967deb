// Drops what a run created, so that its file can run again. Its statements pass the guard like a scenario's. Since
// someone else may have worked in the run's databases, it first asks where everything in them stands.
import { quoteName } from "../../emulator/values/quote-name.js";
import { LiveError, Refusal } from "../errors.js";
import { orUndefined, ServerError } from "../hive-connection.js";
import { OWN_CONNECTION } from "../live-server.js";
import { tryParse } from "../statement.js";
import type { Guard } from "./guard.js";
import { databaseLocation, describeTable, partitionLocation, type TableLocations } from "./locations.js";

/** Gives a notice for each database that it could not drop, and for files that outlast their table. */
export async function cleanUp(guard: Guard): Promise<string[]> {
  const { server, databases } = guard;
  const notices: string[] = [];
  for (const database of [...databases]) {
    try {
      if ((await server.databases()).has(database)) notices.push(...(await drop(guard, database)));
    } catch (error) {
      if (!(error instanceof ServerError || error instanceof LiveError || error instanceof Refusal)) throw error;
      notices.push(`Could not drop ${database} on ${server.name}: ${error.message}`);
    }
  }
  return notices;
}

async function drop(guard: Guard, database: string): Promise<string[]> {
  const { server } = guard;
  const send = async (sql: string): Promise<unknown> =>
    guard.pass(sql, tryParse(sql), await server.connect(OWN_CONNECTION), () => server.ask(sql));
  const external = await externalTablesToPurge(guard, database);
  // Hive refuses to drop a database that has `repl.source.for`.
  await send(`ALTER DATABASE ${quoteName(database)} SET DBPROPERTIES ('repl.source.for'='')`);
  const notices: string[] = [];
  // Dropping an external table leaves its files, unless it has `external.table.purge`.
  for (const { name, location } of external) {
    await send(`ALTER TABLE ${name} SET TBLPROPERTIES ('external.table.purge'='true')`);
    await send(`DROP TABLE ${name}`);
    if (await orUndefined(server.ls(location))) notices.push(`${server.name} has kept ${location}.`);
  }
  await send(`DROP DATABASE ${quoteName(database)} CASCADE`);
  return notices;
}

/** The tables that lie wholly in the run's own directories. Throws if dropping the database deletes other files. */
async function externalTablesToPurge(guard: Guard, database: string): Promise<TableLocations[]> {
  const { server, directories } = guard;
  const home = await databaseLocation(server, database);
  if (!(await directories.isOwn(home))) throw notOwn(home);
  const found: TableLocations[] = [];
  for (const name of await server.tables(database)) {
    const table = await describeTable(server, database, name);
    const stray = await strayLocation(guard, table);
    if (stray !== undefined && table.ownsFiles) throw notOwn(stray);
    if (stray === undefined && table.isExternal && !guard.isBorrower(database, name)) found.push(table);
  }
  return found;
}

/** The first of a table's directories that is not the run's own. */
async function strayLocation({ server, directories }: Guard, table: TableLocations): Promise<string | undefined> {
  if (!(await directories.isOwn(table.location))) return table.location;
  for (const partition of table.partitions) {
    const location = await partitionLocation(server, table, partition);
    if (!(await directories.isOwn(location))) return location;
  }
  return undefined;
}

function notOwn(location: string): LiveError {
  return new LiveError(`That would delete ${location}, which this run did not create.`);
}
