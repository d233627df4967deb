// Runs a user's SELECT on the backend, and stops one that runs away. sql.js cannot interrupt SQLite,
// so the query is made to call a function that counts the rows visited, and fails past the limit.
import type { Database, SqlValue, Statement } from "sql.js";
import { checkLength, checkRows, LIMITS, pastLimit } from "../../values/limits.js";
import { VISIT, withVisits } from "./visit-calls.js";

const visits = new WeakMap<Database, { count: number }>();

function counterOf(database: Database): { count: number } {
  const known = visits.get(database);
  if (known) return known;
  const counter = { count: 0 };
  database.create_function(VISIT, (_column: unknown) => {
    if (++counter.count > LIMITS.backendRows) throw new Error("too many rows");
    return 1;
  });
  visits.set(database, counter);
  return counter;
}

function columnNames(database: Database, sql: string): string[] {
  const statement = database.prepare(sql);
  const names = statement.getColumnNames();
  statement.free();
  return names;
}

function prepareWithVisits(database: Database, sql: string): Statement {
  const firstColumn = (query: string): string | undefined => {
    try {
      return columnNames(database, query)[0];
    } catch {
      return undefined;
    }
  };
  return database.prepare(withVisits(sql, firstColumn));
}

/** Throws SQLite's own error for a bad query, and an UnsupportedError past a limit. */
export function runBoundedQuery(database: Database, sql: string): { names: string[]; rows: (string | null)[][] } {
  // Errors and column names quote the query, so they come from it as it was typed.
  const names = columnNames(database, sql);

  const counter = counterOf(database);
  counter.count = 0;
  const statement = prepareWithVisits(database, sql);
  const get = statement.get.bind(statement) as (params: null, config: { useBigInt: boolean }) => SqlValue[];
  const toText = (cell: SqlValue): string | null => {
    if (typeof cell === "string" || cell instanceof Uint8Array) checkLength(cell.length);
    return cell?.toString() ?? null;
  };
  const rows: (string | null)[][] = [];
  try {
    while (statement.step()) {
      checkRows(rows.push(get(null, { useBigInt: true }).map(toText)), names.length, "a metastore query");
    }
    return { names, rows };
  } catch (error) {
    if (counter.count <= LIMITS.backendRows) throw error;
    throw pastLimit("backendRows", "a metastore query that visits more than # rows");
  } finally {
    statement.free();
  }
}
