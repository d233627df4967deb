// Who is changing a cluster at this moment.
import type { Table } from "../../emulator/metastore/objects/objects.js";
import { quote } from "../verdicts/wording.js";

export interface Actor {
  /** Absent for a step that needs no process, such as `put`. */
  readonly process: number | undefined;
  /** The same object for as long as the acting process runs one statement. */
  readonly statement: object | undefined;
  readonly isLoading: boolean;
  /** The text of the statement that a process is running. */
  sqlOf(process: number | undefined): string | undefined;
}

function isLoadDataIntoAnother(sql: string, { tableName }: Table): boolean {
  const destination = /^\s*load\s+data\s+inpath\b.*\binto\s+table\s+(?:[\w`]+\.)?`?(\w+)/is.exec(sql)?.[1];
  return destination !== undefined && destination.toLowerCase() !== tableName;
}

/** If the actor's change to the table's files bypasses the metastore, gives a clause for a message that says how. */
export function outOfBandChangeBy(actor: Actor, table: Table): string | undefined {
  if (actor.process === undefined) return "its files were changed behind Hive's back";
  const sql = actor.sqlOf(actor.process);
  if (sql === undefined) return undefined;
  if (/^\s*dfs\b/i.test(sql)) return `its files were changed by ${quote(sql)}`;
  return isLoadDataIntoAnother(sql, table) ? `its files were taken by ${quote(sql)}` : undefined;
}
