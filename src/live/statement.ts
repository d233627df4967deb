// A statement as a live run reads it, before it is sent.

import type { ReplLoad, Statement } from "../emulator/hiveql/ast/statement.js";
import { parseStatement } from "../emulator/hiveql/parser/parse.js";
import { HiveError, UnsupportedError } from "../emulator/values/errors.js";

/** Hive 4's load has no path, and names the database that was dumped. */
export type LiveLoad = ReplLoad & { readonly origin?: { readonly database: string } };

export type LiveStatement = Exclude<Statement, ReplLoad> | LiveLoad;

/** Hive 4's form, which is not emulated. */
const LOAD_INTO = /^REPL\s+LOAD\s+(`?)(\w+)\1(?:\s+INTO\s+(`?\w+`?))?(\s+WITH\s*\(.*)?$/is;

/** Undefined if hivesim cannot parse it. */
export function tryParse(sql: string): LiveStatement | undefined {
  const [, , database, into = "", clause = ""] = LOAD_INTO.exec(sql) ?? [];
  try {
    if (database === undefined) return parseStatement(sql);
    return { ...(parseStatement(`REPL LOAD ${into} FROM '/'${clause}`) as ReplLoad), origin: { database } };
  } catch (error) {
    if (error instanceof HiveError || error instanceof UnsupportedError) return undefined;
    throw error;
  }
}

/** Every database that the statement names, to read or to change, in lower case. */
export function namedDatabases(statement: Statement): string[] {
  const names = /-database$/.test(statement.kind) && "name" in statement ? [statement.name] : [];
  const pending: unknown[] = [statement];
  for (const node of pending) {
    if (typeof node !== "object" || node === null) continue;
    for (const [key, value] of Object.entries(node)) {
      if (key === "database" && typeof value === "string") names.push(value);
      else if (!/properties$/i.test(key)) pending.push(value);
    }
  }
  return names.map((name) => name.toLowerCase());
}
