// Runs a user's SELECT on the backend, and stops one that runs away. sql.js cannot interrupt SQLite,
// so each WHERE clause gets calls to a function that counts the rows visited, and fails past the limit.
import type { Database, SqlValue, Statement } from "sql.js";
import { checkLength, checkRows, LIMITS, pastLimit } from "../limits.js";

const VISIT = "hivesim_visit";
const TOKEN = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|[\w$\u0080-\uffff]+|\S/g;
const AFTER_FROM = /^(?:WHERE|GROUP|HAVING|WINDOW|ORDER|LIMIT|UNION|INTERSECT|EXCEPT|[);])$/i;
const NO_ALIAS = /^(?:ON|USING|NATURAL|LEFT|RIGHT|FULL|INNER|CROSS|JOIN|INDEXED|NOT|[,(.])$/i;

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

/** With `firstColumn`, a call names a column of its table, which puts it into that table's loop of a join. */
function withVisits(sql: string, firstColumn?: (table: string) => unknown): string {
  const tokens = [...sql.matchAll(TOKEN)].filter(([token]) => !/^(--|\/\*)/.test(token));
  const words = [...tokens.map(([token]) => token), ";"];
  const columnOf = (name: string): string => {
    const declared = words.findIndex((word, at) => word === name && words[at + 1] === "(");
    return `${declared < 0 ? firstColumn?.(name) : words[declared + 2]}`;
  };
  // For each open parenthesis, the columns of the FROM clause that is being read there.
  const open: (string[] | undefined)[] = [undefined];
  let result = "";
  let copied = 0;
  for (const [at, word] of words.entries()) {
    const columns = open.at(-1);
    const [name = "", next = ";", third = ""] = words.slice(at + 1, at + 4);
    if (columns && AFTER_FROM.test(word)) {
      const calls = ["0", ...columns].map((column) => `${VISIT}(${column})`).join(" AND ");
      const isWhere = word.toUpperCase() === "WHERE";
      const offset = tokens[at]?.index ?? sql.length;
      result += `${sql.slice(copied, offset)}\nWHERE ${calls} ${isWhere ? "AND " : ""}`;
      copied = isWhere ? offset + word.length : offset;
      open[open.length - 1] = undefined;
    }
    if (/^FROM$/i.test(word) && !/^DISTINCT$/i.test(words[at - 1] ?? "")) open[open.length - 1] = [];
    if (firstColumn && /^(FROM|JOIN|,)$/i.test(word) && name !== "(" && next !== "(" && next !== ".") {
      const alias = /^AS$/i.test(next) ? third : NO_ALIAS.test(next) || AFTER_FROM.test(next) ? name : next;
      open.at(-1)?.push(`${alias}.${columnOf(name)}`);
    }
    if (word === "(") open.push(undefined);
    if (word === ")") open.pop();
  }
  return result + sql.slice(copied);
}

function prepareWithVisits(database: Database, sql: string): Statement {
  const firstColumn = (table: string): unknown =>
    database.exec("SELECT name FROM pragma_table_info(?)", [table])[0]?.values[0]?.[0];
  try {
    return database.prepare(withVisits(sql, firstColumn));
  } catch {
    // A CTE that declares no columns has none that is known here.
    return database.prepare(withVisits(sql));
  }
}

/** Throws SQLite's own error for a bad query, and an UnsupportedError past a limit. */
export function runBoundedQuery(database: Database, sql: string): { names: string[]; rows: (string | null)[][] } {
  // Errors and column names quote the query, so they come from it as it was typed.
  const typed = database.prepare(sql);
  const names = typed.getColumnNames();
  typed.free();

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
