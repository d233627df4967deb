// Drops what a run created, so that its file can run again.
import { quoteName } from "../replicator/policy/statements.js";
import { orUndefined, ServerError } from "./connection.js";
import { LiveError } from "./errors.js";
import type { Guard } from "./guard.js";

/** Gives a notice for each database that it could not drop, and for files that outlast their table. */
export async function cleanUp(guard: Guard): Promise<string[]> {
  const { server, databases } = guard;
  const notices: string[] = [];
  for (const database of [...databases]) {
    const name = quoteName(database);
    try {
      if (!(await server.databases()).has(database)) continue;
      // Hive drops no source of replication.
      await server.ask(`ALTER DATABASE ${name} SET DBPROPERTIES ('repl.source.for'='')`);
      for (const table of await server.list(`SHOW TABLES IN ${name}`)) {
        if (guard.borrowers.has(`${database}.${table}`.toLowerCase())) continue;
        const location = await orUndefined(purgeIfOwn(guard, `${name}.${quoteName(table)}`));
        if (location && (await orUndefined(server.ls(location)))) notices.push(`${server.name} has kept ${location}.`);
      }
      await server.ask(`DROP DATABASE ${name} CASCADE`);
      databases.delete(database);
    } catch (error) {
      if (!(error instanceof ServerError || error instanceof LiveError)) throw error;
      notices.push(`Could not drop ${database} on ${server.name}: ${error.message}`);
    }
  }
  return notices;
}

/** An external table's files outlast it, unless it says otherwise. Gives their place if it has dropped the table. */
async function purgeIfOwn({ server, directories }: Guard, table: string): Promise<string | undefined> {
  const { rows } = await server.ask(`DESCRIBE FORMATTED ${table}`);
  const field = (label: string): string => rows.findLast(([first]) => first?.trim() === label)?.[1]?.trim() ?? "";
  const location = field("Location:");
  if (field("Table Type:") !== "EXTERNAL_TABLE" || !(await directories.isOwn(location))) return undefined;
  await server.ask(`ALTER TABLE ${table} SET TBLPROPERTIES ('external.table.purge'='true')`);
  await server.ask(`DROP TABLE ${table}`);
  return location;
}
